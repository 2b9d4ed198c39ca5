// What is kept of the file that a tree was built from.
import type { MainModule, SequenceFile } from "#builders";
import type { TreeText } from "../formats/read-tree.js";
import type { TipIndices, Tree } from "../tree.js";
import type { Origin } from "./origin.js";

/** An instance of the second wasm module, with memory of its own. */
export type Builders = MainModule;

export async function createBuilders(): Promise<Builders> {
  return (await import("#builders")).default();
}

export interface Placement {
  /** As the user's file names it. */
  entry: string;
  /** The taxon id or name that was looked for. */
  sought: string;
  how: string;
  /** These three are absent where the entry is not placed. */
  taxon?: string;
  taxonId?: number;
  rank?: string;
  /** For an ambiguous entry: the taxa that it could mean. */
  choices?: string;
}

export interface Built {
  newick: Uint8Array;
  sequences?: { core: Builders; file: SequenceFile };
  records?: (tree: Tree, tips: TipIndices) => Uint8Array;
  placements?: Placement[];
}

const builtFrom = new WeakMap<Origin, Built>();

export function builtOf({ origin }: Tree): Built | undefined {
  return origin && builtFrom.get(origin);
}

export function builtText(origin: Origin, built: Built, notices: string[]): TreeText {
  builtFrom.set(origin, built);
  const fill = (room: Uint8Array): void => room.set(built.newick);
  return { size: built.newick.length, fill, notices, origin };
}
