// The vertebrates with one oversampled clade: many strains of mouse, all nearly the same.

import type { VNode } from "preact";
import type { Draw } from "#api";
import { type LoadedTree, openTree } from "../state/trees.js";
import { SliderField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { diversityOf, type Trial } from "./contenders.js";
import { Card, Key } from "./parts.js";
import { barsOf, RangeBars } from "./range-bars.js";
import { wholeSetting } from "./settings.js";
import { engine, vertebrates } from "./trees.js";

export const picksOfMice = 5;
export const drawsOfMice = 1000;

export const isMouse = (name: string): boolean => name.startsWith("Mouse");
export const miceIn = ({ tips }: Draw): number => tips.filter(isMouse).length;

const strainCounts = [1, 2, 5, 10, 20, 40, 60, 100, 200];

/** How many strains there are, and the slider that sets it. */
export function chooseStrains(least: number): { strains: number; field: VNode } {
  const counts = strainCounts.filter((count) => count >= least);
  const { value, onChange } = wholeSetting("strains", 60, least, Math.max(...counts));
  const place = counts.findIndex((count) => count >= value);
  const strains = counts[place] as number;
  const field = (
    <SliderField
      label="Strains of mouse (invented)"
      {...{ min: 0, max: counts.length - 1, value: place, shown: String(strains) }}
      onChange={(chosen): void => onChange(counts[chosen])}
    />
  );
  return { strains, field };
}

const opened = new Map<number, LoadedTree>();

/** Each strain is 1 from the ancestor of all of them. */
export async function withMice(strains: number): Promise<LoadedTree> {
  const tips = Array.from({ length: strains }, (_, strain) => `Mouse${strain + 1}:1`);
  const newick = vertebrates.replace(/Mouse:(\d+)/, (plain, length) =>
    strains === 1 ? plain : `(${tips}):${length - 1}`,
  );
  const source = { name: "Vertebrates", content: new Blob([newick]) };
  const tree = opened.get(strains) ?? (await openTree(engine, source));
  opened.set(strains, tree);
  return tree;
}

export function MiceBars({ trials }: { trials: Trial[] }): VNode {
  return (
    <Card title={`Over ${formatCount(drawsOfMice)} draws of ${picksOfMice}`}>
      <Key entries={trials} />
      <div class="pairs">
        <div class="bars">
          <h3>Picks that go to mice</h3>
          <RangeBars label="Picks that go to mice" bars={barsOf(trials, miceIn)} />
        </div>
        <div class="bars">
          <h3>Diversity</h3>
          <RangeBars label="Diversity" bars={barsOf(trials, diversityOf)} digits={0} />
        </div>
      </div>
      <p class="hint">Bars show means. Lines span nine draws in ten.</p>
    </Card>
  );
}
