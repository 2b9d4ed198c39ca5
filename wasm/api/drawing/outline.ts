import { type TipIndices, type Tree, withTree } from "../tree.js";
import { nodePlace, type Place } from "./places.js";

export interface OutlineOptions {
  /** Default: the whole tree. A small part is widened to the largest clade that fits. */
  focus?: Place;
  /** The rows to spend on the paths to the marked tips, at most 600. Default: 100. */
  rows?: number;
  opened?: Place[];
  folded?: Place[];
}

export interface OutlineNode {
  place: Place;
  /** By position; -1 for the first. */
  parent: number;
  length: number;
  /** How many clades the place holds. */
  siblings: number;
  /** How many marked tips it holds. */
  marked: number;
  folded: boolean;
}

/** The tree reduced to rows that can all be labelled, in preorder. The rest is folded. */
export function outline(
  tree: Tree,
  marked: TipIndices,
  options: OutlineOptions = {},
): OutlineNode[] {
  const { focus = nodePlace(tree, 0), rows = 100, opened = [], folded = [] } = options;
  const request = { focus, rows, opened, folded };
  return withTree(
    tree,
    (core, file) => core.outline(file, Int32Array.from(marked), request) as OutlineNode[],
  );
}
