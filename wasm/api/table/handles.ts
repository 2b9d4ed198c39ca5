// The core's objects behind trees and metadata.
import type { ClassHandle, Columns, TipTable } from "#engine";
import { type Core, guard } from "../engine.js";
import { InputError } from "../errors.js";
import { type Tree, withTree } from "../tree.js";

interface Held {
  core: Core;
  /** Absent for the rows of a plain table. */
  ofTips?: { tree: Tree; table: TipTable };
  columns: () => Columns;
}

const held = new WeakMap<object, Held>();
/** The columns that each tree's own file gives it. */
export const treeTables = new WeakMap<Tree, TipTable>();

/** A tree's core outlasts the tables that are opened and dropped beside it. */
const leftovers = new FinalizationRegistry<ClassHandle>((handle) => handle.delete());

/** Frees `handle` once `owner` is gone. */
export function ownedBy<Handle extends ClassHandle>(owner: object, handle: Handle): Handle {
  leftovers.register(owner, handle);
  return handle;
}

export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

export function hold(metadata: object, { core, ofTips, columns }: Held): void {
  held.set(metadata, { core, ofTips, columns: once(() => ownedBy(metadata, columns())) });
}

function heldBy(metadata: object): Held {
  const found = held.get(metadata);
  if (found) return found;
  throw new InputError("The metadata must come from readMetadata or treeMetadata.", "bad-argument");
}

/** The core's table for `metadata`, or for the tree's own columns. */
export function tableOf(tree: Tree, metadata?: object): TipTable {
  if (metadata === undefined) {
    const table = treeTables.get(tree) ?? withTree(tree, (core, file) => core.tableOfTree(file));
    treeTables.set(tree, table);
    return table;
  }
  const { ofTips } = heldBy(metadata);
  if (ofTips?.tree === tree) return ofTips.table;
  throw new InputError("The metadata must come from readMetadata for this tree.", "other-tree");
}

export function withColumns<Result>(
  metadata: object,
  calls: (core: Core, columns: Columns) => Result,
): Result {
  const { core, columns } = heldBy(metadata);
  return guard(core, () => calls(core, columns()));
}
