// A list of shapes and texts, and the two ways to show it: on a canvas and as SVG.
import type { Size } from "../ui/use-size.js";
import type { Glyph } from "./look.js";
import { coordinates, type Point, type TextPlace } from "./projection.js";

export interface Shape {
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
  dotted?: boolean;
  /** The stroke ends exactly at its ends, however wide it is. */
  flush?: boolean;
}

export interface Label extends TextPlace {
  text: string;
  color: string;
  size: number;
  bold?: boolean;
}

export interface Drawing extends Size {
  shapes: Shape[];
  labels: Label[];
}

type Resolve = (color: string) => string;

const fontFamily = "Inter, Helvetica, Arial, sans-serif";
const fontOf = (size: number, bold?: boolean): string =>
  `${bold ? 600 : 400} ${size}px ${fontFamily}`;
// Drops text from its middle to its baseline. Not every SVG reader knows dominant-baseline.
const baselineDrop = 0.35;

let ruler: CanvasRenderingContext2D | undefined;
const rulerSize = 12;
// No picture is wide enough for more.
const mostLetters = 500;

export function textWidth(text: string, size: number, bold = false): number {
  ruler ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = fontOf(rulerSize, bold);
  return (ruler.measureText(text.slice(0, mostLetters)).width * size) / rulerSize;
}

/** Cuts the middle out, since names often differ only at their ends. */
export function shortened(text: string, size: number, width: number, bold = false): string {
  const full = textWidth(text, size, bold);
  if (full <= width + 0.5 && text.length <= mostLetters) return text;
  const letters = [...text];
  // Letters differ in width, so the first guess may still be too long.
  for (
    let kept = Math.floor(Math.min(letters.length, mostLetters) * Math.min(1, width / full));
    kept >= 2;
    kept--
  ) {
    const tail = Math.ceil(kept * 0.4);
    const short = `${letters.slice(0, kept - tail).join("")}…${letters.slice(-tail).join("")}`;
    if (textWidth(short, size, bold) <= width) return short;
  }
  return "";
}

export function glyphShape(glyph: Glyph, points: Point[], radius: number, color: string): Shape {
  const side = Math.round(20 * radius) / 10;
  const trace = ([x, y]: Point): string => {
    const corner = coordinates([x - radius, y - radius]);
    if (glyph === "square" || glyph === "frame") return `M${corner}h${side}v${side}h${-side}z`;
    if (glyph === "slash") return `M${corner}m0 ${side}l${side} ${-side}`;
    if (glyph === "cross") return `M${corner}l${side} ${side}m0 ${-side}l${-side} ${side}`;
    const arc = `a${side / 2} ${side / 2} 0 1 0`;
    return `M${coordinates([x - radius, y])}${arc} ${side} 0${arc} ${-side} 0z`;
  };
  const path = points.map(trace).join("");
  return glyph === "dot" || glyph === "square"
    ? { path, fill: color }
    : { path, stroke: color, width: 1.5 };
}

export function paint(
  canvas: HTMLCanvasElement,
  drawing: Drawing,
  scale: number,
  resolve: Resolve,
): void {
  const [width, height] = [Math.round(drawing.width * scale), Math.round(drawing.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.fillStyle = resolve("var(--surface)");
  context.fillRect(0, 0, width / scale, height / scale);
  for (const shape of drawing.shapes) {
    context.globalAlpha = shape.opacity ?? 1;
    context.lineWidth = shape.width ?? 1;
    context.lineCap = shape.flush ? "butt" : "square";
    context.setLineDash(shape.dotted ? [0.5, 3] : []);
    context.fillStyle = context.strokeStyle = resolve(shape.fill ?? shape.stroke ?? "");
    if (shape.fill) context.fill(new Path2D(shape.path));
    else context.stroke(new Path2D(shape.path));
  }
  context.globalAlpha = 1;
  for (const label of drawing.labels) {
    context.setTransform(scale, 0, 0, scale, label.x * scale, label.y * scale);
    context.rotate((label.angle * Math.PI) / 180);
    context.font = fontOf(label.size, label.bold);
    context.fillStyle = resolve(label.color);
    context.textAlign = label.anchor === "middle" ? "center" : label.anchor;
    context.fillText(label.text, 0, label.size * baselineDrop);
  }
}

export function svgElement(drawing: Drawing, resolve: Resolve): Element {
  const element = (
    name: string,
    attributes: Record<string, string | number | undefined>,
  ): Element => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) {
      if (value !== undefined) made.setAttribute(key, String(value));
    }
    return made;
  };
  const { width, height } = drawing;
  const svg = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": fontFamily,
    "stroke-linecap": "square",
  });
  svg.append(element("rect", { width, height, fill: resolve("var(--surface)") }));
  for (const shape of drawing.shapes.filter(({ path }) => path !== "")) {
    svg.append(
      element("path", {
        d: shape.path,
        fill: shape.fill ? resolve(shape.fill) : "none",
        stroke: shape.stroke && resolve(shape.stroke),
        "stroke-width": shape.width,
        "stroke-dasharray": shape.dotted ? "0.5 3" : undefined,
        "stroke-linecap": shape.flush ? "butt" : undefined,
        opacity: shape.opacity,
      }),
    );
  }
  for (const label of drawing.labels) {
    const text = element("text", {
      transform: `translate(${coordinates([label.x, label.y])}) rotate(${label.angle.toFixed(1)})`,
      y: (label.size * baselineDrop).toFixed(1),
      fill: resolve(label.color),
      "font-size": label.size.toFixed(1),
      "font-weight": label.bold ? "bold" : undefined,
      "text-anchor": label.anchor,
    });
    // XML has no way to write control characters.
    text.textContent = label.text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
    svg.append(text);
  }
  return svg;
}
