import type { TipClasses } from "phylodpp";
import type { LegendEntry, Look, Shading } from "../../picture/look.js";
import { seriesColors } from "../../state/theme.js";
import { formatNumber } from "../../ui/format.js";

// Viridis, without the ends that vanish on a light or a dark page.
const ramp = ["#5b4b9e", "#3b6fa5", "#23919b", "#27ad81", "#6cc644", "#d8c019"];

export const mostClasses = ramp.length;
export const mostCategories = seriesColors.length;

export function shadingOf(
  title: string,
  { classes, labels, ordered, others }: TipClasses,
  format = formatNumber,
): Required<Pick<Look, "shading" | "legend">> {
  const step = (ramp.length - 1) / Math.max(1, labels.length - 1);
  const colors = labels.map(
    (_, at) => (ordered ? ramp[Math.round(at * step)] : seriesColors[at]) as string,
  );
  const shading: Shading = { classes, colors, ordered };
  const legend: LegendEntry[] = labels.map((label, at) => ({
    label: typeof label === "number" ? `≥ ${format(label)}` : `${ordered ? "from " : ""}${label}`,
    color: colors[at],
    glyph: "square",
  }));
  if (others > 0)
    legend.push({ label: `${others} others`, color: "var(--branch)", glyph: "square" });
  return { shading, legend: [{ label: title }, ...legend] };
}
