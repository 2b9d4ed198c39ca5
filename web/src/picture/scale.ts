// The scale bar or the time axis, and the words that say what the lengths are.
import type { Dating } from "#api";
import { counted, formatNumber } from "../ui/format.js";
import { textWidth } from "./drawing.js";
import type { Easel } from "./easel.js";
import { arrangementOf } from "./look.js";
import { smallFont, treeHeight } from "./plan.js";
import { coordinates, margin } from "./projection.js";
import { calendarTicks, numberTicks, roundLength } from "./ticks.js";

const plain = { angle: 0, color: "var(--muted)" } as const;

/** Writes on the sheet's last line. */
function caption({ sheet, drawing }: Easel, text: string, x = margin): void {
  const size = smallFont(sheet);
  const y = sheet.height - 0.8 * size - margin / 2;
  drawing.labels.push({ ...plain, anchor: "start", text, x, y, size });
}

function wordsFor({ view, sheet }: Easel, length: number): string | undefined {
  const { lengths } = view;
  const depth = arrangementOf(sheet.look).root === undefined ? ", root to tip 1" : "";
  if (lengths === "even") return `${formatNumber(length)} · evenly dated${depth}`;
  if (lengths === "dates") return `${formatNumber(length)} ${length === 1 ? "year" : "years"}`;
  if (lengths === "given") return formatNumber(length);
  return length >= 1 ? counted(length, "branch", "branches") : undefined;
}

function drawBar(easel: Easel): void {
  const { sheet, fit } = easel;
  const font = smallFont(sheet);
  const pixelsPerUnit = easel.treeEdge / (fit.right - fit.left);
  const length = roundLength((5.5 * font) / pixelsPerUnit);
  const words = Number.isFinite(length) && wordsFor(easel, length);
  if (!words) return;
  const pixels = length * pixelsPerUnit;
  const start = coordinates([margin, sheet.height - 0.8 * font - margin / 2 - 3]);
  const path = `M${start}v6m0 -3h${pixels.toFixed(1)}m0 -3v6`;
  easel.drawing.shapes.push({ path, stroke: "var(--muted)" });
  caption(easel, words, margin + pixels + 6);
}

function drawAxis(easel: Easel, { isCalendar, atRoot, perLength }: Dating): void {
  const { sheet, fit, drawing } = easel;
  const isRadial = sheet.look.layout === "radial";
  const size = smallFont(sheet) * (isRadial ? 0.85 : 1);
  const ends = [Math.max(0, fit.left), fit.right].map((x) => atRoot + x * perLength);
  // Rounding must not cost the tick at the tips.
  const slack = (fit.right - fit.left) * Math.abs(perLength) * 2e-3;
  const most = Math.max(2, easel.treeEdge / (size * (isRadial ? 3 : 3.4)));
  const ticksIn = isCalendar ? calendarTicks : numberTicks;
  let path = "";
  let lastOut = Number.NEGATIVE_INFINITY;
  for (const { value, text } of ticksIn(Math.min(...ends) - slack, Math.max(...ends), most)) {
    const out = Math.max(0, easel.outOf((value - atRoot) / perLength));
    path += easel.across(out, 0, 1);
    const half = textWidth(text, size) / 2;
    // Near the middle of a circle, its gap is too narrow for a date.
    if (isRadial && half > 0.25 * out) continue;
    if (Math.abs(out - lastOut) < (isRadial ? size : 2 * half) + 4) continue;
    lastOut = out;
    const [x, y] = isRadial
      ? [sheet.width / 2, treeHeight(sheet) / 2 - out]
      : [Math.max(half + 2, margin + out), treeHeight(sheet)];
    drawing.labels.push({ ...plain, anchor: "middle", text, x, y, size });
  }
  drawing.shapes.push({ path, stroke: "var(--line)" });
  caption(easel, isCalendar ? "Date" : "Age, in the tree’s own unit");
}

export function drawScale(easel: Easel): void {
  const { arrangement, dating } = easel.sheet.look;
  if (arrangement?.aligned) caption(easel, "Tips lined up; not to scale");
  else if (dating) drawAxis(easel, dating);
  else drawBar(easel);
}
