import { type Tree, withTree } from "../tree.js";

/** A tip, a clade, or neighbouring sibling clades: the nodes from `node` to `end` in preorder. */
export interface Place {
  node: number;
  end: number;
  firstTip: number;
  tips: number;
  /** Empty where there is none. A support value is no name. */
  name: string;
}

export function nodePlace(tree: Tree, node: number): Place {
  return withTree(tree, (core, file) => core.nodePlace(file, node) as Place);
}

export function tipPlace(tree: Tree, tip: number): Place {
  return withTree(tree, (core, file) => core.tipPlace(file, tip) as Place);
}

export interface Matches {
  total: number;
  best: Place[];
  /** All the tips among the matches. */
  tips: Int32Array;
}

/** Tips and clades whose names hold `query`, whatever its case, with space and underscore equal. */
export function findPlaces(tree: Tree, query: string, most = 8): Matches {
  return withTree(tree, (core, file) => {
    const nodes = core.findNodes(file, query);
    return {
      total: nodes.length,
      best: Array.from(nodes.subarray(0, most), (node) => nodePlace(tree, node)),
      tips: core.tipsOfNodes(file, nodes).filter((tip) => tip >= 0),
    };
  });
}
