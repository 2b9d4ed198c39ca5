import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { RankedSets } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { SliderField } from "../ui/fields.js";
import { counted, formatCount, formatNumber, formatPercent } from "../ui/format.js";
import { Chart } from "../ui/plot.js";
import { Cladogram } from "./cladogram.js";
import { Answered, Card, formatLarge, Lead, Readouts } from "./parts.js";
import { Proposition } from "./proposition.js";
import { wholeSetting } from "./settings.js";
import { chooseTree, engine, largestListedK, type SmallTree, WithSmallTree } from "./trees.js";

function Bars(props: { chances: Float64Array; chosen: number; height: number }): VNode {
  const { chances, chosen, height } = props;
  const ranks = [...chances.keys()];
  const evenChance = 1 / chances.length;
  const bar = {
    x1: (rank: number): number => rank + 0.5,
    x2: (rank: number): number => rank + 1.5,
    y: (rank: number): number => chances[rank] as number,
    inset: chances.length <= 70 ? 0.5 : -0.25,
    insetTop: 0,
    insetBottom: 0,
  };
  const lastBar = { x: chances.length + 0.5, textAnchor: "end", dy: -12 } as const;
  return (
    <Chart
      label="The chance of every set, from the likeliest to the least likely"
      inputs={[chances, chosen]}
      options={(plot, width): PlotOptions => ({
        height,
        marginLeft: 64,
        marginTop: 30,
        marginBottom: 46,
        x: { label: "Rank", ticks: Math.min(width / 120, chances.length), tickFormat: formatCount },
        y: { label: "Chance", ticks: 4, tickFormat: formatPercent, grid: true },
        marks: [
          plot.rectY(ranks, { ...bar, fill: "var(--branch)" }),
          plot.rectY([chosen], { ...bar, fill: "var(--pick)", stroke: "var(--pick)" }),
          plot.ruleY([evenChance], { strokeDasharray: "6 4", strokeWidth: 2 }),
          plot.text(["Uniform"], { ...lastBar, y: evenChance }),
        ],
      })}
    />
  );
}

function Ranking({ tree, ranked }: { tree: SmallTree; ranked: RankedSets }): VNode {
  const { probabilities, determinants, normalizer } = ranked;
  const k = ranked.tips.length / probabilities.length;
  const rank = wholeSetting("rank", 1, 1, probabilities.length);
  const chosen = rank.value - 1;
  const members = [...ranked.tips.subarray(chosen * k, (chosen + 1) * k)];
  const [first, last] = [determinants[0], determinants.at(-1)] as [number, number];
  return (
    <div class="tree-and-findings">
      <Card
        title={`Rank ${formatCount(rank.value)}: ${members.map((tip) => tree.tips[tip]?.name).join(", ")}`}
      >
        <Cladogram tree={tree} marked={members} />
      </Card>
      <Card title={`All ${counted(probabilities.length, "set")} of ${counted(k, "tip")}`}>
        <Bars chances={probabilities} chosen={chosen} height={tree.tips.length > 12 ? 440 : 210} />
        <SliderField label="Rank of the set shown" {...rank} />
        <Readouts
          items={[
            ["Its determinant", formatLarge(determinants[chosen] as number)],
            ["Sum over all sets", formatLarge(normalizer)],
            ["Its chance", formatPercent(probabilities[chosen] as number)],
            ["Likeliest against least likely", `× ${formatNumber(first / last)}`],
          ]}
        />
      </Card>
    </div>
  );
}

function Figure({ tree, k }: { tree: SmallTree; k: number }): VNode {
  const answer = useAnswer(() => engine.call("rankSets", tree.tree, k), [k]);
  return (
    <Answered answer={answer}>
      {(ranked): VNode => <Ranking tree={tree} ranked={ranked} />}
    </Answered>
  );
}

export function RankingStep(): VNode {
  const choice = chooseTree(["paper", "binary", "ternary"]);
  const k = wholeSetting("k", 3, 1, largestListedK(choice.tips));
  return (
    <>
      <Lead
        heading="Diverse sets are likelier"
        controls={
          <>
            {choice.field}
            <SliderField label="Tips in a set (k)" {...k} />
          </>
        }
      >
        On a small tree every set can be listed. Tips on long, separate lineages come first, and
        close relatives last. This leaning is called repulsion. No set is ruled out, so a draw is
        still random.
      </Lead>
      <WithSmallTree choice={choice}>
        {(tree): VNode => <Figure tree={tree} k={k.value} />}
      </WithSmallTree>
      <Proposition />
    </>
  );
}
