import { type TipIndices, type Tree, tipNames, withTree } from "../tree.js";
import { nodePlace, type Place } from "./places.js";
import { type Arrangement, lengthsOf } from "./shown.js";

export interface OutlineOptions {
  /** Default: the whole tree. A small part is widened to the largest clade that fits. */
  focus?: Place;
  /** The rows to spend on the paths to the marked tips, at most 600. Default: 100. */
  rows?: number;
  opened?: Place[];
  folded?: Place[];
  /** Default: those of a run. */
  lengths?: Arrangement["lengths"];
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
  /** The name of the marked tip, where a folded place holds just one. */
  hiddenTip?: string;
}

/** The tree reduced to rows that can all be labelled, in preorder. The rest is folded. */
export function outline(
  tree: Tree,
  marked: TipIndices,
  options: OutlineOptions = {},
): OutlineNode[] {
  const { focus = nodePlace(tree, 0), rows = 100, opened = [], folded = [] } = options;
  const request = { focus, rows, opened, folded };
  const lengths = lengthsOf(tree, options);
  const tips = Int32Array.from(marked);
  const nodes = withTree(
    tree,
    (core, file) => core.outline(file, lengths, tips, request) as OutlineNode[],
  );
  return nodes.map((node) => {
    if (!node.folded || node.marked !== 1) return node;
    const { firstTip, tips: count } = node.place;
    const tip = tips.find((each) => each >= firstTip && each < firstTip + count) as number;
    return { ...node, hiddenTip: tipNames(tree, [tip])[0] };
  });
}
