// The strip under the tree: the scale bar, then the legend.
import { counted, formatNumber } from "../ui/format.js";
import { type Drawing, glyphShape, shortened, textWidth } from "./drawing.js";
import type { LegendEntry } from "./look.js";
import { coordinates, margin } from "./projection.js";

const scaleRoom = 12.5;
// The zoom buttons lie over the strip's right end.
const zoomRoom = 7.5;
const lineHeight = 1.6;

/** Large names on a small tree need no large legend. */
export function footerFont(font: number): number {
  return Math.min(font, 13.5);
}

interface Placed extends LegendEntry {
  x: number;
  line: number;
}

function placeLegend(legend: LegendEntry[], width: number, font: number): Placed[] {
  let [x, line] = [margin + scaleRoom * font, 0];
  return legend.map((entry) => {
    const label = shortened(entry.label, font, 14 * font);
    const room = textWidth(label, font, !entry.color) + (entry.color ? font : 0);
    if (!entry.color || x + room > width - zoomRoom * font) [x, line] = [margin, line + 1];
    const placed = { ...entry, label, x, line };
    x += room + 0.7 * font;
    return placed;
  });
}

export function footerHeight(legend: LegendEntry[], width: number, font: number): number {
  return (
    ((placeLegend(legend, width, font).at(-1)?.line ?? 0) + 1) * lineHeight * font + margin / 2
  );
}

/** The largest of 1, 2 or 5 times a power of ten that is at most `limit`. */
function roundLength(limit: number): number {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((step) => step * power <= limit) ?? 1);
}

export function drawFooter(
  drawing: Drawing,
  legend: LegendEntry[],
  font: number,
  scale: { pixelsPerUnit: number; hasLengths: boolean },
): void {
  const top = drawing.height - footerHeight(legend, drawing.width, font);
  const yOf = (line: number): number => top + (line + 0.5) * lineHeight * font;
  const write = (text: string, x: number, line: number, bold = false): void => {
    const color = "var(--muted)";
    drawing.labels.push({
      text,
      x,
      y: yOf(line),
      angle: 0,
      anchor: "start",
      size: font,
      color,
      bold,
    });
  };

  const length = roundLength((5.5 * font) / scale.pixelsPerUnit);
  if (Number.isFinite(length) && (scale.hasLengths || length >= 1)) {
    const pixels = length * scale.pixelsPerUnit;
    const path = `M${coordinates([margin, yOf(0) - 3])}v6m0 -3h${pixels.toFixed(1)}m0 -3v6`;
    drawing.shapes.push({ path, stroke: "var(--muted)" });
    const words = scale.hasLengths ? formatNumber(length) : counted(length, "branch", "branches");
    write(words, margin + pixels + 6, 0);
  }

  for (const { label, color, glyph = "dot", x, line } of placeLegend(legend, drawing.width, font)) {
    if (color) drawing.shapes.push(glyphShape(glyph, [[x + font / 3, yOf(line)]], font / 3, color));
    write(label, x + (color ? font : 0), line, !color);
  }
}
