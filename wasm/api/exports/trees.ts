import { type TipIndices, type Tree, withTree } from "../tree.js";

/** The smallest tree that joins `tips`, with the distances between them unchanged. */
export function prunedNewick(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.prunedNewick(file, Int32Array.from(tips)));
}
