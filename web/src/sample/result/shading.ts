// Turns classes of tips into colours and a legend.
import type { Classes } from "../../engine/colouring.js";
import type { LegendEntry, Shading } from "../../picture/look.js";
import { formatCount } from "../../ui/format.js";

const categories = Array.from({ length: 20 }, (_, place) => `var(--series-${place + 1})`);

// Viridis, plasma and a blue, without the ends that vanish on a light or a dark page.
const ramps = [
  ["#5b4b9e", "#3b6fa5", "#23919b", "#27ad81", "#6cc644", "#d8c019"],
  ["#6a2fa8", "#a62098", "#cc4778", "#e66c5c", "#f89540", "#f5c529"],
  ["#b4d3ec", "#86b8df", "#5a9bd0", "#377bbd", "#2a5ca4", "#31438a"],
] as const;

export const mostCategories = categories.length;
export const mostRanges = ramps[0].length;

export interface Colouring {
  shading: Shading;
  legend: LegendEntry[];
}

/** Each colouring takes up the palette where the one before left off, so that tracks differ. */
export function colouringsOf(all: Classes[]): Colouring[] {
  let [rampsUsed, categoriesUsed] = [0, 0];
  return all.map(({ title, classes, labels, count, ordered, otherLabel, missingTips }) => {
    const ramp = ramps[rampsUsed % ramps.length] as readonly string[];
    const step = (ramp.length - 1) / Math.max(1, count - 1);
    // Once the palette is used up, a track starts from its far end: the rarest values of the others.
    const isUsedUp = categoriesUsed > 0 && categoriesUsed + count > categories.length;
    const palette = isUsedUp ? categories.toReversed() : categories.slice(categoriesUsed);
    const colors = Array.from({ length: count }, (_, at) =>
      ordered ? ramp[Math.round(at * step)] : palette[at % palette.length],
    ) as string[];
    if (ordered) rampsUsed++;
    else categoriesUsed += count;
    const other = "var(--line-strong)";
    const entries = labels.map((label, at) => ({ label, color: colors[at] }));
    if (otherLabel) entries.push({ label: otherLabel, color: other });
    const legend: LegendEntry[] = entries.map((entry) => ({ ...entry, glyph: "square" }));
    if (missingTips > 0) {
      legend.push({
        label: `no value (${formatCount(missingTips)})`,
        color: other,
        glyph: "frame",
      });
    }
    return { shading: { classes, colors, ordered, other }, legend: [{ label: title }, ...legend] };
  });
}
