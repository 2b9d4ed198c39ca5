import type { Markish, PlotOptions } from "@observablehq/plot";
import type { Mixing } from "phylodpp";
import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { SliderField } from "../ui/fields.js";
import { formatCount, formatNumber } from "../ui/format.js";
import { Chart } from "../ui/plot.js";
import { Answered, Card, Key, Lead, Readouts } from "./parts.js";
import { wholeSetting } from "./settings.js";
import { chooseTree, engine, type SmallTree, small, WithSmallTree } from "./trees.js";

const curves = [
  { name: "fromLeastLikely", title: "From the least likely set", color: "var(--pick)" },
  { name: "fromUniform", title: "From a random set", color: "var(--other)" },
  {
    name: "asPrinted",
    title: "As printed, with one coin toss for the whole run",
    color: "var(--muted)",
    dashes: "7 5",
  },
] as const;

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
      options={(plot): PlotOptions => {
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
          height: 340,
          marginLeft: 64,
          marginTop: 30,
          marginRight: 30,
          marginBottom: 46,
          x: { type: "symlog", domain: [0, last], ticks, tickFormat: ",", label: "Steps" },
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
            marker(steps, `True: ${formatCount(steps)}`, "var(--pick-ink)"),
            marker(bound, `Bound: ${formatCount(bound)}`, "var(--ink)"),
            curves.map((curve) =>
              plot.lineY(
                found[curve.name].map((distance) => Math.max(distance, floor / 100)),
                {
                  stroke: curve.color,
                  strokeWidth: 3.5,
                  strokeDasharray: "dashes" in curve ? curve.dashes : undefined,
                  clip: true,
                },
              ),
            ),
          ],
        };
      }}
    />
  );
}

function Findings({ found }: { found: Found }): VNode {
  const { steps, bound, printedBound, asPrinted } = found;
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
            ["In truth, from the least likely set", inSteps(steps)],
            ["Theorem 3.5, for any tree", inSteps(bound)],
            ["Theorem 3.5, as printed", printedBound ? inSteps(printedBound) : "Does not apply"],
          ]}
        />
        <p class="muted">
          {printedBound === undefined && "The printed bound needs all tips at one depth. "}
          The printed algorithm returns its start in half of all runs, so it ends{" "}
          {formatNumber(Number(asPrinted.at(-1)?.toPrecision(2)))} away here.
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
  const choice = chooseTree(["binary", "paper", "ternary"], small);
  const k = wholeSetting("k", 3, 1, choice.tips - 1);
  const digits = wholeSetting("digits", 2, 1, 4);
  const epsilon = 1 / 10 ** digits.value;
  return (
    <>
      <Lead
        controls={
          <>
            {choice.field}
            <SliderField label="Tips in a set (k)" {...k} />
            <SliderField label="Tolerance (ε)" {...digits} shown={String(epsilon)} />
          </>
        }
      >
        At each step the paper’s chain tosses a coin, then rests or proposes to swap one tip. It
        nears the k-DPP as it runs. On a small tree the distance left is known exactly, and can be
        held against the paper’s guarantee.
      </Lead>
      <WithSmallTree choice={choice}>
        {(tree): VNode => <Figure tree={tree} k={k.value} epsilon={epsilon} />}
      </WithSmallTree>
    </>
  );
}
