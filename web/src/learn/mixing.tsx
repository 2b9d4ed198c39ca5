import type { Markish, MarkOptions, PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { Mixing } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { SliderField } from "../ui/fields.js";
import { formatCount, formatNumber } from "../ui/format.js";
import { Chart } from "../ui/plot.js";
import { Answered, Card, Key, Lead, Readouts } from "./parts.js";
import { wholeSetting } from "./settings.js";
import { chooseTree, engine, largestListedK, type SmallTree, WithSmallTree } from "./trees.js";

const curves = [
  { name: "fromSlowest", title: "From the slowest start", color: "var(--pick)" },
  { name: "fromUniform", title: "From a random start", color: "var(--other)" },
  {
    name: "asPrinted",
    title: "Algorithm 1 as printed",
    color: "var(--muted)",
    dashes: "7 5",
  },
] as const;

const strokeOf = (curve: { color: string; dashes?: string }): MarkOptions => ({
  stroke: curve.color,
  strokeWidth: 3.5,
  strokeDasharray: curve.dashes,
  clip: true,
});

type Found = Mixing & { epsilon: number };

const powersOfTen = [0, 1, 2, 3, 4, 5].map((power) => 10 ** power);

function Distances({ found }: { found: Found }): VNode {
  const { epsilon, steps } = found;
  const bound = Math.round(found.bound);
  const floor = epsilon / 10;
  const last = 1.3 * Math.max(bound, found.fromUniform.length);
  return (
    <Chart
      label="The chain’s distance from the k-DPP at each step, and the bound"
      inputs={[found]}
      options={(plot, width): PlotOptions => {
        const marker = (step: number, words: string, color: string): Markish => [
          plot.ruleX([step], { stroke: color, strokeWidth: 2 }),
          plot.text([words], {
            x: step,
            frameAnchor: "top",
            dy: -22,
            fill: color,
            fontWeight: 600,
          }),
        ];
        const ticks = [0, ...powersOfTen.filter((step) => step <= last)];
        return {
          height: Math.max(320, width - 500),
          marginLeft: 64,
          marginTop: 30,
          marginRight: 30,
          marginBottom: 46,
          x: { type: "symlog", domain: [0, last], ticks, tickFormat: formatCount, label: "Steps" },
          y: {
            type: "log",
            domain: [floor, 1],
            ticks: powersOfTen.map((power) => 1 / power).filter((tick) => tick > floor / 2),
            tickFormat: String,
            grid: true,
            label: null,
          },
          marks: [
            plot.ruleY([epsilon], { strokeDasharray: "2 4", strokeWidth: 2 }),
            plot.text(["ε"], { y: epsilon, frameAnchor: "right", dx: 16 }),
            marker(steps, "True", "var(--pick-ink)"),
            marker(bound, "Our bound", "var(--ink)"),
            // The printed algorithm has reached its floor where its curve ends.
            plot.ruleY([found.asPrinted.at(-1)], {
              x1: found.asPrinted.length - 1,
              x2: last,
              ...strokeOf(curves[2]),
            }),
            curves.map((curve) =>
              plot.lineY(
                found[curve.name].map((distance) => Math.max(distance, floor / 100)),
                strokeOf(curve),
              ),
            ),
          ],
        };
      }}
    />
  );
}

function Findings({ found }: { found: Found }): VNode {
  const { steps, bound, printedBound, asPrinted, starts, sets } = found;
  const inSteps = (count: number): string => formatCount(Math.round(count));
  return (
    <div class="chart-and-findings">
      <Card title="Distance from the k-DPP (total variation)">
        <Distances found={found} />
        <Key entries={[...curves]} />
      </Card>
      <Card title={`Steps to come within ${found.epsilon}`}>
        <Readouts
          items={[
            [
              `True, from the slowest of ${starts === sets ? `all ${sets} starts` : `${starts} starts tried`}`,
              inSteps(steps),
            ],
            ["Our own bound, for any tree", inSteps(bound)],
            [
              "The paper’s bound, Theorem 3.5",
              printedBound ? inSteps(printedBound) : "Needs equal depths",
            ],
          ]}
        />
        <p class="muted">
          As printed, Algorithm 1 tosses its coin only once, and so returns its start in half of all
          runs. It stays {formatNumber(Number((asPrinted.at(-1) as number).toFixed(3)))} away here.
        </p>
      </Card>
    </div>
  );
}

function Figure({ tree, k, epsilon }: { tree: SmallTree; k: number; epsilon: number }): VNode {
  const answer = useAnswer(
    async () => ({ ...(await engine.call("trueMixing", tree.tree, k, epsilon)), epsilon }),
    [k, epsilon],
  );
  return <Answered answer={answer}>{(found): VNode => <Findings found={found} />}</Answered>;
}

export function MixingStep(): VNode {
  const choice = chooseTree(["binary", "paper", "ternary"]);
  const k = wholeSetting("k", 3, 1, largestListedK(choice.tips));
  const digits = wholeSetting("digits", 2, 1, 4);
  const epsilon = 1 / 10 ** digits.value;
  return (
    <>
      <Lead
        heading="How long must the chain run?"
        controls={
          <>
            {choice.field}
            <SliderField label="Tips in a set (k)" {...k} />
            <SliderField label="Tolerance (ε)" {...digits} shown={String(epsilon)} />
          </>
        }
      >
        The paper samples with a Markov chain: at each step it tosses a coin, then rests or proposes
        to swap one tip. Its distance from the k-DPP is the most by which it gets any chance wrong.
        On a small tree that is known exactly, and can be held against two bounds.
      </Lead>
      <WithSmallTree choice={choice}>
        {(tree): VNode => <Figure tree={tree} k={k.value} epsilon={epsilon} />}
      </WithSmallTree>
    </>
  );
}
