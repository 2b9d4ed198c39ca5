// The paper's worked example, on any tree small enough to print.
import { nodePlace, type Place } from "../drawing/places.js";
import { InputError } from "../errors.js";
import { gram } from "../learning/distances.js";
import { tipKernel } from "../learning/kernel.js";
import { logProbability } from "../sampling/chances.js";
import { indicesOf, type TipSet } from "../sampling/score.js";
import { type Tree, withTree } from "../tree.js";

export const smallTreeLimits = { tips: 32, nodes: 96 };

export interface SmallNode extends Place {
  /** From the root down to the node itself. */
  ancestors: number[];
  /** In the lengths that samples are scored with by default. */
  fromRoot: number;
}

export interface WorkedSet {
  /** Ascending. */
  tips: number[];
  /** L_X: how many ancestors each two of them share. */
  shared: number[][];
  determinant: number;
  /** Among the sets of its size. */
  probability: number;
  /** How many sets have its size. */
  sets: number;
}

function requireSmall(tree: Tree): void {
  const { tips, nodes } = smallTreeLimits;
  if (tree.tips <= tips && tree.nodes <= nodes) return;
  throw new InputError(
    `A worked example takes at most ${tips} tips and ${nodes} nodes. The tree has ${tree.tips} and ${tree.nodes}.`,
  );
}

/** Every node, in preorder. */
export function smallTreeNodes(tree: Tree): SmallNode[] {
  requireSmall(tree);
  const places = Array.from({ length: tree.nodes }, (_, node) => nodePlace(tree, node));
  const distances = withTree(tree, (core, file) => core.rootDistances(file));
  return places.map((place) => ({
    ...place,
    fromRoot: distances[place.node] as number,
    ancestors: places
      .filter(({ node, end }) => node <= place.node && place.node < end)
      .map(({ node }) => node),
  }));
}

export function workedSet(tree: Tree, set: TipSet): WorkedSet {
  requireSmall(tree);
  const tips = [...new Set(indicesOf(tree, set).sort())];
  const determinant = withTree(tree, (core, file) =>
    core.ancestorDeterminant(file, Int32Array.from(tips)),
  );
  const whole = gram(tipKernel(tree, "ancestors"));
  const request = { method: "exact", kernel: "ancestors", k: tips.length } as const;
  return {
    tips,
    shared: tips.map((row) => tips.map((column) => whole[row * tree.tips + column] as number)),
    determinant,
    sets: tips.reduce((sets, _, size) => (sets * (tree.tips - size)) / (size + 1), 1),
    probability: tips.length === 0 ? 1 : Math.exp(logProbability(tree, tips, request)),
  };
}
