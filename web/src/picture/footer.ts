// The legend along the foot of a saved figure. Its words are never cut short.
import { type Drawing, glyphShape, textWidth } from "./drawing.js";
import type { LegendEntry } from "./look.js";
import { margin } from "./projection.js";

const lineHeight = 1.6;

interface Placed extends LegendEntry {
  x: number;
  line: number;
}

function roomFor({ label, color }: LegendEntry, font: number): number {
  return textWidth(label, font, !color) + (color ? 1.1 * font : 0);
}

/** A heading starts a line. Its entries follow it, and wrap. */
function placeLegend(legend: LegendEntry[], width: number, font: number): Placed[] {
  let [x, line] = [margin, 0];
  return legend.map((entry, place) => {
    const room = roomFor(entry, font);
    if (place > 0 && (!entry.color || x + room > width - margin)) {
      [x, line] = [margin, line + (entry.color ? 1 : 1.3)];
    }
    const placed = { ...entry, x, line };
    x += room + font;
    return placed;
  });
}

/** The least width of a sheet on which every entry is whole. */
export function footerWidth(legend: LegendEntry[], font: number): number {
  return Math.ceil(Math.max(0, ...legend.map((entry) => roomFor(entry, font)))) + 2 * margin;
}

export function footerHeight(legend: LegendEntry[], width: number, font: number): number {
  const last = placeLegend(legend, width, font).at(-1);
  return last ? Math.ceil((last.line + 1) * lineHeight * font + margin / 2) : 0;
}

/** Draws in the last `footerHeight` pixels. */
export function drawLegend(drawing: Drawing, legend: LegendEntry[], font: number): void {
  const top = drawing.height - footerHeight(legend, drawing.width, font);
  for (const { label, color, glyph = "dot", x, line } of placeLegend(legend, drawing.width, font)) {
    const y = top + (line + 0.5) * lineHeight * font;
    if (color) drawing.shapes.push(glyphShape(glyph, [[x + 0.4 * font, y]], 0.36 * font, color));
    const style = { angle: 0, anchor: "start", color: "var(--ink)", size: font } as const;
    drawing.labels.push({
      ...style,
      text: label,
      x: x + (color ? 1.1 * font : 0),
      y,
      bold: !color,
    });
  }
}
