// The paper's theorems, and the exact answers to hold them against. All use `ancestors`.
import type { Mixing, RankedSets, Repulsion } from "#engine";
import { type Core, createCore, guard } from "../engine.js";
import { InputError } from "../errors.js";
import { type Tree, withTree } from "../tree.js";

export type { Mixing, RankedSets, Repulsion };

/** A perfect k-ary tree, and two heights in it. All count edges. */
export interface RepulsionRequest {
  k: number;
  height: number;
  far: number;
  near: number;
}

const largestCount = 2 ** 31 - 1;

/** The engine would cut a fraction off without a word. */
function requireWhole(numbers: Record<string, number>): void {
  for (const [name, value] of Object.entries(numbers)) {
    if (Number.isInteger(value) && Math.abs(value) <= largestCount) continue;
    throw new InputError(`${name} must be a whole number below 2^31, not ${value}.`);
  }
}

/** Every set of k tips, the likeliest first: for up to 32 tips and 5,000 sets. */
export function rankSets(tree: Tree, k: number): RankedSets {
  return withTree(tree, (core, file) => core.rankSets(file, k));
}

/** The chain's total variation distance from the k-DPP at each step, within the same limits. */
export function trueMixing(tree: Tree, k: number, epsilon = 0.01): Mixing {
  return withTree(tree, (core, file) => core.trueMixing(file, k, epsilon));
}

/** Theorem 3.5 for any tree: the lazy steps after which the chain is surely within `epsilon`. */
export function mixingBound(tree: Tree, k: number, epsilon = 0.01): number {
  requireWhole({ k });
  return withTree(tree, (core) => core.mixingBound(tree.tips, k, tree.height, epsilon));
}

let treelessCore: Promise<Core> | undefined;

/** Proposition 3.1: how much likelier k tips are to meet `far` edges up than `near` edges up. */
export async function repulsion({ k, height, far, near }: RepulsionRequest): Promise<Repulsion> {
  requireWhole({ k, height, far, near });
  treelessCore ??= createCore();
  const core = await treelessCore;
  return guard(core, () => core.repulsion(k, height, far, near));
}
