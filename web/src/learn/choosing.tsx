// Step D: which method suits which purpose.

import type { VNode } from "preact";
import type { Draw } from "#api";
import { kernelEngine } from "../engine/kernel-engine.js";
import { Task } from "../engine/task.js";
import type { LoadedTree } from "../state/trees.js";
import { SliderField } from "../ui/fields.js";
import { formatNumber, formatPercent } from "../ui/format.js";
import {
  type Contender,
  contenders,
  distanceOf,
  diversityOf,
  meanOf,
  type Trial,
  tryEach,
} from "./contenders.js";
import { LongWork } from "./long-work.js";
import { Answered, Card, Lead } from "./parts.js";
import { ScorePlot } from "./score-plot.js";
import { wholeSetting } from "./settings.js";
import { chooseTree, useTree } from "./trees.js";

const { uniform, paper, spread, maxPd, balanced, medoids } = contenders;

const purposes: [Contender, string][] = [
  [uniform, "Estimate how common a trait is among the tips"],
  [paper, "Repeat the paper, with its kernel"],
  [spread, "Check that a result holds on several diverse samples"],
  [maxPd, "Save or discover the most evolutionary history"],
  [balanced, "Do well on both scores with one set"],
  [medoids, "Give every tip a close stand-in, as in a reference panel"],
];

const draws = 100;

const engine = kernelEngine();
const task = new Task([engine]);

/** The share of its picks that a draw has in common with the one before it. */
function overlapOf(all: Draw[]): number {
  const shares = all.slice(1).map(({ indices }, before) => {
    const earlier = new Set(all[before]?.indices);
    return indices.filter((tip) => earlier.has(tip)).length / indices.length;
  });
  return meanOf(shares);
}

function Purposes({ trials }: { trials: Trial[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
    <section class="wide" aria-label="Methods by purpose" tabIndex={0}>
      <table class="standings">
        <thead>
          <tr>
            <th scope="col">Method</th>
            <th scope="col">Diversity</th>
            <th scope="col">Distance</th>
            <th scope="col">Two runs share</th>
          </tr>
        </thead>
        {trials.map(({ title, color, settings, isOptimum, draws: own }, place) => (
          <tbody key={title}>
            <tr>
              <th scope="row">
                <span class="swatch" style={{ background: color }} /> <b>{title}</b>
              </th>
              <td>{formatNumber(meanOf(own.map(diversityOf)))}</td>
              <td>{formatNumber(meanOf(own.map(distanceOf)))}</td>
              <td>{isOptimum ? "all" : formatPercent(overlapOf(own))}</td>
            </tr>
            <tr>
              <td class="purpose" colSpan={4}>
                {purposes[place]?.[1]}: <code>{settings.method}</code>
              </td>
            </tr>
          </tbody>
        ))}
      </table>
    </section>
  );
}

function Figure({ tree, k }: { tree: LoadedTree; k: number }): VNode {
  const entrants = purposes.map(([contender]) => contender);
  const compare = (): Promise<Trial[] | undefined> =>
    task.run("Trying each method", () => tryEach(engine, entrants, { tree, k, draws, seed: 1 }));
  return (
    <LongWork task={task} settings={[k]} work={compare}>
      {(trials): VNode => (
        <div class="halves">
          <Card title="Start from the purpose">
            <Purposes trials={trials} />
          </Card>
          <Card title={`${draws} draws of each random method, and the best sets`}>
            <ScorePlot trials={trials} />
            <p class="hint">
              {tree.summary.usableLengths
                ? "Both scores are in the tree’s own unit of length."
                : "This tree has no lengths, so its forks are spread evenly, with every tip 1 from the root."}
            </p>
          </Card>
        </div>
      )}
    </LongWork>
  );
}

export function ChoosingStep(): VNode {
  const choice = chooseTree(["eukaryota", "mammalia", "vertebrates"]);
  const tree = useTree(choice);
  const k = wholeSetting(
    "k",
    Math.min(20, Math.ceil(choice.tips / 5) + 1),
    2,
    Math.min(100, choice.tips),
  );
  return (
    <>
      <Lead
        heading="Which method should I use?"
        controls={
          <>
            {choice.field}
            <SliderField label="Tips to pick (k)" {...k} />
          </>
        }
      >
        One method seldom wins on every count. The most diverse set runs to lonely long branches,
        and the most representative one to the middle of crowded clades. Each gives one answer. If
        you need several samples, or one that chance had a part in, take Spread.
      </Lead>
      <Answered answer={tree.pending ? { pending: true } : tree}>
        {(value): VNode => <Figure tree={value} k={k.value} />}
      </Answered>
    </>
  );
}
