import type { VNode } from "preact";
import type { CladeComparison, ComparedMethod, Comparison } from "#api";
import { kernelEngine } from "../engine/kernel-engine.js";
import { Task } from "../engine/task.js";
import { describePlace } from "../picture/tree-picture.js";
import type { LoadedTree } from "../state/trees.js";
import { SliderField } from "../ui/fields.js";
import { formatCount, formatNumber, formatPercent } from "../ui/format.js";
import { claims } from "./claims.js";
import { LongWork } from "./long-work.js";
import { Answered, Card, Key, Lead, Readouts, SeedField } from "./parts.js";
import { RangeBars } from "./range-bars.js";
import { seedSetting, wholeSetting } from "./settings.js";
import { chooseTree, useTree } from "./trees.js";

const methods: { name: ComparedMethod; title: string; color: string }[] = [
  { name: "exact", title: "k-DPP", color: "var(--pick)" },
  { name: "proportional", title: "Proportional", color: "var(--other)" },
  { name: "uniform", title: "Uniform", color: "var(--branch)" },
];

const engine = kernelEngine();
const task = new Task([engine]);

function Clade({ clade, isExample }: { clade: CladeComparison; isExample: boolean }): VNode {
  const { place, ends, expected, tallies } = clade;
  const claim = isExample ? claims[place.name] : undefined;
  const finding = claim?.check(tallies);
  return (
    <Card
      title={describePlace(place)}
      aside={finding?.verdict && <span class="verdict">{finding.verdict}</span>}
    >
      <RangeBars
        label="Mean picks"
        bars={methods.map(({ name, title, color }) => {
          const { meanPicks, low, high } = tallies[name];
          return { title, color, mean: meanPicks, low, high };
        })}
      />
      <p class="hint">Exact k-DPP mean: {expected.toFixed(2)}</p>
      {claim && finding ? (
        <>
          <p class="muted">Paper: {claim.printed}</p>
          <p>
            <b>Here:</b> {finding.words} {finding.odds}
          </p>
        </>
      ) : (
        <>
          <p class="muted">
            From {ends[0]} to {ends[1]}.
          </p>
          <p>The k-DPP misses it in {formatPercent(tallies.exact.missed)} of draws.</p>
        </>
      )}
    </Card>
  );
}

function Findings({ found, isExample }: { found: Comparison; isExample: boolean }): VNode {
  return (
    <>
      <div class="row spread">
        <Key entries={methods} />
        <p class="muted">
          Bars show mean picks in the clade. Lines span nine draws in ten
          {isExample && ", and a verdict needs as many"}.
        </p>
      </div>
      <div class="clades">
        {found.clades.map((clade) => (
          <Clade key={clade.place.node} clade={clade} isExample={isExample} />
        ))}
      </div>
      <Card title="The whole tree: mean length of the branches that a sample spans (rooted PD)">
        <Readouts
          items={methods.map(({ name, title }) => [title, formatNumber(found.meanRootedPd[name])])}
        />
      </Card>
    </>
  );
}

function Figure(props: { tree: LoadedTree; isExample: boolean; k: number; draws: number }): VNode {
  const { tree, isExample, k, draws } = props;
  const seed = seedSetting().value;
  const request = { k, draws, seed, clades: isExample ? Object.keys(claims) : undefined };
  const compare = (): Promise<Comparison | undefined> =>
    task.run(`Drawing ${formatCount(draws)} samples by each method`, (onProgress) =>
      engine.call("compareMethods", tree.tree, request, onProgress),
    );
  return (
    <LongWork task={task} settings={[k, draws, seed]} work={compare}>
      {(found): VNode => <Findings found={found} isExample={isExample} />}
    </LongWork>
  );
}

export function ExperimentStep(): VNode {
  const choice = chooseTree(["eukaryota"]);
  const tree = useTree(choice);
  const isExample = choice.id !== "own";
  const k = wholeSetting(
    "k",
    Math.min(200, Math.ceil(choice.tips / 3)),
    1,
    Math.min(500, choice.tips),
  );
  const draws = wholeSetting("draws", 1000, 100, 2000);
  return (
    <>
      <Lead
        heading="The experiment, many times over"
        controls={
          <>
            {choice.field}
            <SliderField label="Tips to pick (k)" {...k} />
            <SliderField label="Draws" {...draws} step={100} />
            <SeedField />
          </>
        }
      >
        The paper drew 200 of 1,356 eukaryotes once by the k-DPP, and once by sharing the picks
        among clades in proportion to their size. <b>This is not the paper’s tree</b>
        {isExample
          ? `, but ${formatCount(choice.tips)} much-studied eukaryotes from NCBI Taxonomy. Compare directions, not counts.`
          : ", but the one open in Sample, with up to four of its large clades."}
      </Lead>
      <Answered answer={tree.pending ? { pending: true } : tree}>
        {(value): VNode => (
          <Figure tree={value} isExample={isExample} k={k.value} draws={draws.value} />
        )}
      </Answered>
    </>
  );
}
