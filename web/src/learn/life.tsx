import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { SampleRequest } from "#api";
import { kernelEngine } from "../engine/kernel-engine.js";
import { Task } from "../engine/task.js";
import { isExample } from "../examples/index.js";
import { TreePicture } from "../picture/tree-picture.js";
import { type LoadedTree, openTree } from "../state/trees.js";
import { Button } from "../ui/buttons.js";
import { SliderField } from "../ui/fields.js";
import { counted, formatCount } from "../ui/format.js";
import { Message } from "../ui/messages.js";
import { LongWork } from "./long-work.js";
import { Card, Lead, Readouts, SeedField } from "./parts.js";
import { seedSetting, wholeSetting } from "./settings.js";
import { chooseTree, sourceOf, type TreeChoice } from "./trees.js";

/** The paper's million iterations are all proposals, and half of the lazy steps are. */
const lazySteps = 2_000_000;

const engine = kernelEngine();
const task = new Task([engine]);

interface Timed<Value> {
  value: Value;
  seconds: number;
}

interface Race {
  read: Timed<LoadedTree>;
  seed: number;
  exact: Timed<Int32Array>;
  chain: Timed<Int32Array>;
  bound: number;
}

async function timed<Value>(work: () => Promise<Value>): Promise<Timed<Value>> {
  const start = performance.now();
  return { value: await work(), seconds: (performance.now() - start) / 1000 };
}

const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const inWords = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });
const timeOf = ({ seconds }: Timed<unknown>): string => `${twoDigits.format(seconds)} s`;

function race(
  id: TreeChoice["id"],
  k: number,
  seed: number,
  earlier?: Race,
): Promise<Race | undefined> {
  return task.run("Reading the tree and sampling", async (onProgress, checkWanted) => {
    const source = earlier?.read.value.source ?? (await sourceOf(id));
    checkWanted();
    const read = earlier?.read ?? (await timed(() => openTree(engine, source)));
    const { tree } = read.value;
    // After a cancelled run this reads the tree again, which must not count as sampling.
    const bound = await engine.call("mixingBound", tree, k);
    const draw = (request: SampleRequest): Promise<Timed<Int32Array>> =>
      timed(async () => {
        const settings = { ...request, k, seed, kernel: "ancestors", lengths: "unit" } as const;
        const { draws } = await engine.call("pick", tree, settings, onProgress);
        return draws[0]?.indices as Int32Array;
      });
    const exact = await draw({ method: "exact" });
    return { read, seed, bound, exact, chain: await draw({ method: "chain", steps: lazySteps }) };
  });
}

function Findings({ found, runAgain }: { found: Race; runAgain: () => void }): VNode {
  const { read, exact, chain, bound, seed } = found;
  const marks = useMemo(() => [{ tips: exact.value, color: "var(--pick)" }], [exact]);
  const title = `${formatCount(exact.value.length)} of ${counted(read.value.summary.tips, "tip")}, seed ${seed}`;
  return (
    <div class="chart-and-findings">
      <Card title={`The exact draw: ${title}`}>
        <TreePicture
          engine={engine}
          loaded={read.value}
          marks={marks}
          label={`${title}.`}
          height="max(24rem, 52vh)"
          zoomable
        />
      </Card>
      <Card title="Timed in this browser">
        <Readouts
          items={[
            ["Reading the tree", timeOf(read)],
            ["One exact draw", timeOf(exact)],
            ["The chain’s million proposals", timeOf(chain)],
          ]}
        />
        <p class="muted">
          The chain took {inWords.format(lazySteps)} steps, half of them rests. Our bound vouches
          for it after {inWords.format(bound)}. The exact draw needs no bound.
        </p>
        <div class="row">
          <Button icon="play" onClick={runAgain}>
            Time it again
          </Button>
        </div>
      </Card>
    </div>
  );
}

export function LifeStep(): VNode {
  const choice = chooseTree(["life", "mammalia"]);
  const seed = seedSetting().value;
  const k = wholeSetting(
    "k",
    Math.min(1000, Math.ceil(choice.tips / 3)),
    1,
    Math.min(2000, choice.tips),
  );
  return (
    <>
      <Lead
        heading="The tree of life, on your computer"
        controls={
          <>
            {choice.field}
            <SliderField label="Tips to pick (k)" {...k} />
            <SeedField />
          </>
        }
      >
        The paper’s chain took <b>106 minutes</b> for a million proposals, picking 1,000 of
        1,232,884 species. Working on the tree instead of a matrix is quicker, and allows an exact
        draw with no chain. The examples here are smaller trees, from NCBI Taxonomy.
      </Lead>
      {!isExample("life") && choice.id !== "own" && (
        <Message>
          This one-file page leaves the tree of life out, so the mammals stand in for it. Any large
          tree that you open in Sample works too.
        </Message>
      )}
      <LongWork<Race>
        key={choice.id}
        task={task}
        settings={[k.value, seed]}
        work={(earlier): Promise<Race | undefined> => race(choice.id, k.value, seed, earlier)}
      >
        {(found, runAgain): VNode => <Findings found={found} runAgain={runAgain} />}
      </LongWork>
    </>
  );
}
