import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { Kernel, OnProgress, PcaResult, SvmResult } from "#api";
import type { Kept } from "../engine/client.js";
import type { LegendEntry } from "../picture/look.js";
import { seriesColors } from "../state/theme.js";
import { formatCount, formatPercent } from "../ui/format.js";
import { plotHeight, SavedChart } from "./figures.js";
import { engine } from "./work.js";

export interface Point {
  index: number;
  name: string;
  x: number;
  y: number;
}

export interface Cloud {
  points: Point[];
  /** How many objects there are, drawn or not. */
  total: number;
  xLabel: string;
  yLabel: string;
}

/** Points drawn alike. Later groups are drawn over earlier ones. */
export interface Group {
  /** Without one, the group is not in the legend. */
  label?: string;
  has: (index: number) => boolean;
  color: string;
  radius?: number;
  hollow?: boolean;
}

const mostPoints = 3000;

/** Evenly spaced, where there are more than a plot can show. */
export function thinned(count: number): number[] {
  const shown = Math.min(count, mostPoints);
  return Array.from({ length: shown }, (_, place) => Math.floor((place * count) / shown));
}

/** The first two components. `wanted` objects are drawn in preference to others. */
export async function pcaCloud(
  kernel: Kept<Kernel>,
  onProgress: OnProgress,
  wanted: ArrayLike<number> = [],
): Promise<{ pca: PcaResult; cloud: Cloud }> {
  const pca = await engine.call("pca", kernel, {}, onProgress);
  const [first = [], second = []] = pca.axes;
  const preferred = thinned(wanted.length).map((place) => wanted[place] as number);
  const indices = [...new Set([...thinned(first.length), ...preferred])];
  const names = await engine.call("objectNames", kernel, indices);
  const points = indices.map((index, place) => ({
    index,
    name: names[place] as string,
    x: first[index] ?? 0,
    y: second[index] ?? 0,
  }));
  const label = (axis: number): string =>
    `PC${axis + 1} (${formatPercent(pca.explained[axis] ?? 0)} of variance)`;
  return { pca, cloud: { points, total: first.length, xLabel: label(0), yLabel: label(1) } };
}

const otherColor = "var(--muted)";

/** The commonest classes get the palette, and the rest share one colour. */
export function classColors({ classes, given }: Pick<SvmResult, "classes" | "given">): string[] {
  const sizes = classes.map(() => 0);
  for (const code of given) if (code >= 0) (sizes[code] as number)++;
  const commonest = [...classes.keys()]
    .sort((a, b) => (sizes[b] as number) - (sizes[a] as number))
    .slice(0, seriesColors.length)
    .sort((a, b) => a - b);
  return classes.map((_, code) => seriesColors[commonest.indexOf(code)] ?? otherColor);
}

/** Given classes are filled and predicted ones hollow. */
export function classGroups(result: SvmResult): Group[] {
  const { classes, given, predicted } = result;
  const groups = classColors(result).flatMap((color, code): Group[] => [
    {
      label: color === otherColor ? undefined : classes[code],
      has: (index) => given[index] === code,
      color,
    },
    { has: (index) => given[index] === -1 && predicted[index] === code, color, hollow: true },
  ]);
  const key = { has: (): boolean => false, color: otherColor };
  if (classes.length > seriesColors.length) groups.push({ ...key, label: "other classes" });
  if (given.includes(-1)) groups.push({ ...key, label: "predicted", hollow: true });
  return groups;
}

export function legendOf(groups: Group[]): LegendEntry[] {
  return groups.flatMap(({ label, color, hollow }) =>
    label === undefined ? [] : [{ label, color, glyph: hollow ? "ring" : "dot" }],
  );
}

export function Legend({ groups }: { groups: Group[] }): VNode {
  return (
    <div class="row scatter-legend">
      {groups
        .filter(({ label }) => label !== undefined)
        .map(({ label, color, hollow }) => (
          <span key={label}>
            <span
              class="swatch"
              style={hollow ? { border: `1.5px solid ${color}` } : { background: color }}
            />
            {label}
          </span>
        ))}
    </div>
  );
}

interface ScatterProps {
  label: string;
  file: string;
  cloud: Cloud;
  groups: Group[];
  /** What the groups depend on, apart from the cloud. */
  inputs?: unknown[];
  onSelect?: (point: Point) => void;
}

export function Scatter({
  label,
  cloud,
  groups,
  inputs = [],
  file,
  onSelect,
}: ScatterProps): VNode {
  const { points, total } = cloud;
  const position = { x: "x", y: "y" };
  // Plot keeps the point under the pointer as its figure's value.
  const select = ({ currentTarget }: Event): void => {
    const figure = (currentTarget as Element).querySelector<SVGElement & { value?: Point }>("svg");
    if (figure?.value) onSelect?.(figure.value);
  };
  return (
    <>
      <div onPointerUp={select}>
        <SavedChart
          file={file}
          legend={legendOf(groups)}
          label={label}
          inputs={[cloud, ...inputs]}
          options={(plot, width): PlotOptions => ({
            height: plotHeight(width),
            marginLeft: 44,
            marginBottom: 40,
            marginTop: 28,
            marginRight: 8,
            inset: 10,
            grid: true,
            x: { label: cloud.xLabel, labelArrow: "none", ticks: width / 90 },
            y: { label: cloud.yLabel, labelArrow: "none", ticks: 6 },
            marks: [
              ...groups.map(({ has, color, radius = 3.5, hollow }) =>
                plot.dot(
                  points.filter(({ index }) => has(index)),
                  {
                    ...position,
                    r: radius,
                    ...(hollow ? { stroke: color } : { fill: color, fillOpacity: 0.8 }),
                  },
                ),
              ),
              plot.tip(points, plot.pointer({ ...position, title: "name" })),
            ],
          })}
        />
      </div>
      <Legend groups={groups} />
      {points.length < total && (
        <p class="hint">
          {formatCount(points.length)} of {formatCount(total)} are drawn. The download has all.
        </p>
      )}
    </>
  );
}
