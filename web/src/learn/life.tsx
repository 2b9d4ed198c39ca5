import type { SampleRequest } from "phylodpp";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Engine } from "../engine/client.js";
import { Task } from "../engine/task.js";
import { TreePicture } from "../picture/tree-picture.js";
import { type LoadedTree, openTree } from "../state/trees.js";
import { Button } from "../ui/buttons.js";
import { SliderField } from "../ui/fields.js";
import { counted, formatCount } from "../ui/format.js";
import { TaskStatus } from "../ui/messages.js";
import { Card, Lead, Readouts, SeedField } from "./parts.js";
import { seedSetting, wholeSetting } from "./settings.js";
import { chooseTree, sourceOf, type TreeChoice } from "./trees.js";

/** The paper's million iterations are all proposals, and half of the lazy steps are. */
const lazySteps = 2_000_000;

const engine = new Engine();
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
        const settings = { ...request, k, seed, kernel: "ancestors" } as const;
        const { draws } = await engine.call("pick", tree, settings, onProgress);
        return draws[0]?.indices as Int32Array;
      });
    const exact = await draw({ method: "exact" });
    return { read, seed, bound, exact, chain: await draw({ method: "chain", steps: lazySteps }) };
  });
}

function Findings({ read, exact, chain, bound, seed }: Race): VNode {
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
          height="24rem"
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
          Theorem 3.5 vouches for the chain (ε = 0.01) after {inWords.format(bound)} steps, and this
          run took {inWords.format(lazySteps)}. The exact draw needs no such guarantee.
        </p>
      </Card>
    </div>
  );
}

function Figure({ choice, k }: { choice: TreeChoice; k: number }): VNode {
  const [found, setFound] = useState<Race>();
  const seed = seedSetting().value;
  const run = async (): Promise<void> => setFound((await race(choice.id, k, seed, found)) ?? found);
  // Ending the worker gives the tree's memory back.
  useEffect(() => (): void => task.cancel(), []);
  return (
    <>
      <div class="row start">
        <Button kind="primary" icon="play" onClick={run}>
          {found ? "Sample again" : "Load the tree and sample"}
        </Button>
        <TaskStatus task={task} />
      </div>
      {found ? (
        <Findings {...found} />
      ) : (
        <p class="card muted waiting">The tree is not loaded until you press the button.</p>
      )}
    </>
  );
}

export function LifeStep(): VNode {
  const choice = chooseTree(["life", "mammalia"]);
  const k = wholeSetting(
    "k",
    Math.min(1000, Math.ceil(choice.tips / 3)),
    1,
    Math.min(2000, choice.tips),
  );
  return (
    <>
      <Lead
        controls={
          <>
            {choice.field}
            <SliderField label="Tips in a sample (k)" {...k} />
            <SeedField />
          </>
        }
      >
        The paper’s chain took <b>106 minutes</b> for a million proposals, picking 1,000 of
        1,232,884 species. Working on the tree instead of a matrix is quicker, and allows an exact
        draw. The examples here are smaller trees, from NCBI Taxonomy.
      </Lead>
      <Figure key={choice.id} choice={choice} k={k.value} />
    </>
  );
}
