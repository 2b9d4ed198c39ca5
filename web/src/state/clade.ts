// Moves to another part of the tree's file, keeping the settings that still mean something there.
import type { OnProgress, Place, ReadTreeOptions } from "#api";
import { formatCount } from "../ui/format.js";
import { engine, task } from "./engines.js";
import { chosenSettings, fittingK } from "./opening.js";
import { firstFitting, readTree, tableSourceOf, withTaxonomy } from "./reading.js";
import { sample } from "./sampling.js";
import type { LoadedTree } from "./trees.js";
import { waitingOf, waitingWithout } from "./waiting.js";
import {
  forNewTree,
  loaded,
  metadata,
  replace,
  run,
  settings,
  type Workspace,
  withoutUnset,
  workspace,
} from "./workspace.js";

/** The number that the loaded tree's root has in the whole tree. */
async function rootNode({ source }: LoadedTree): Promise<number> {
  const clade = source.options?.clade ?? 0;
  if (typeof clade === "number") return clade;
  const whole = await readTree({ ...source, options: { ...source.options, clade: undefined } });
  const { node } = await engine.call("findClade", whole.tree, clade);
  engine.release(whole.tree);
  return node;
}

async function moved(
  from: LoadedTree,
  options: ReadTreeOptions,
  onProgress: OnProgress,
  shift?: number,
): Promise<Partial<Workspace>> {
  // Nodes are numbered alike only under the same taxonomy.
  const source = shift === undefined ? withTaxonomy(from.source) : from.source;
  const to = await readTree({ ...source, options: { ...source.options, ...options } }, onProgress);
  const table = tableSourceOf(metadata.peek());
  const fitting = await firstFitting(to, [table, ...waitingOf("table")]);
  const { cladeNames, pinned } = workspace.peek();
  // A saved step count was worked out for the old tree.
  const old = { ...settings.peek(), steps: chosenSettings().steps };
  const move = { from: from.tree, to: to.tree, metadata: fitting?.table, shift, cladeNames };
  const { settings: carried, dropped } = await engine.call("carrySettings", move, old);

  const notices =
    dropped.length > 0 ? [`Dropped, as they single out no tips here: ${dropped.join("; ")}.`] : [];
  if (old.k !== undefined) carried.k = fittingK(old.k, to.summary.tips);
  if (carried.k !== old.k)
    notices.push(`k is now ${carried.k}, as there are only ${formatCount(to.summary.tips)} tips.`);
  const waiting = waitingWithout(fitting);
  if (table && fitting?.content !== table.content) {
    waiting.push({ ...table, kind: "table" });
    notices.push(`${table.name} names none of these tips. It is kept for a tree that it fits.`);
  }
  const shifted = Object.entries(cladeNames).flatMap(([node, words]) =>
    shift === undefined ? [] : [[Number(node) + shift, words]],
  );
  return {
    loaded: to,
    metadata: fitting,
    settings: withoutUnset(carried),
    pinned,
    cladeNames: Object.fromEntries(shifted),
    waiting,
    notices,
  };
}

async function move(
  act: string,
  prepare: (from: LoadedTree, onProgress: OnProgress) => Promise<Partial<Workspace>>,
): Promise<boolean> {
  const from = loaded.peek();
  const changes =
    from && (await task.run("Reading the tree", (onProgress) => prepare(from, onProgress)));
  if (!changes) return false;
  const seed = run.peek()?.settings.seed;
  replace(act, { ...forNewTree(), ...changes });
  await sample({ seed });
  return true;
}

/** Uses only this clade of the loaded tree. */
export function narrowTo({ node }: Pick<Place, "node">): Promise<boolean> {
  return move("using only a clade", async (from, onProgress) =>
    moved(from, { clade: (await rootNode(from)) + node }, onProgress, -node),
  );
}

export function widen(): Promise<boolean> {
  return move("using the whole tree", async (from, onProgress) =>
    moved(from, { clade: undefined }, onProgress, await rootNode(from)),
  );
}

/** Another tree of the same file, or the file read in another way. */
export function reopen(options: ReadTreeOptions): Promise<boolean> {
  return move("changing the tree", (from, onProgress) =>
    moved(from, { clade: undefined, ...options }, onProgress),
  );
}
