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

/** The middle of a line of the strip. */
function yOf(drawing: Drawing, legend: LegendEntry[], font: number, line: number): number {
  const top = drawing.height - footerHeight(legend, drawing.width, font);
  return top + (line + 0.5) * lineHeight * font;
}

const plain = { angle: 0, anchor: "start", color: "var(--muted)" } as const;

export function drawLegend(drawing: Drawing, legend: LegendEntry[], font: number): void {
  for (const { label, color, glyph = "dot", x, line } of placeLegend(legend, drawing.width, font)) {
    const y = yOf(drawing, legend, font, line);
    if (color) drawing.shapes.push(glyphShape(glyph, [[x + font / 3, y]], font / 3, color));
    drawing.labels.push({
      ...plain,
      text: label,
      x: x + (color ? font : 0),
      y,
      size: font,
      bold: !color,
    });
  }
}

export function drawFooter(
  drawing: Drawing,
  legend: LegendEntry[],
  font: number,
  scale: { pixelsPerUnit: number; hasLengths: boolean },
): void {
  const length = roundLength((5.5 * font) / scale.pixelsPerUnit);
  if (Number.isFinite(length) && (scale.hasLengths || length >= 1)) {
    const y = yOf(drawing, legend, font, 0);
    const pixels = length * scale.pixelsPerUnit;
    const path = `M${coordinates([margin, y - 3])}v6m0 -3h${pixels.toFixed(1)}m0 -3v6`;
    drawing.shapes.push({ path, stroke: "var(--muted)" });
    const text = scale.hasLengths ? formatNumber(length) : counted(length, "branch", "branches");
    drawing.labels.push({ ...plain, text, x: margin + pixels + 6, y, size: font });
  }
  drawLegend(drawing, legend, font);
}
