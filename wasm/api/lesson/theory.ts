// The paper's theorems, and the exact answers to hold them against. All use `ancestors`.
import * as v from "valibot";
import type { Mixing, RankedSets, Repulsion } from "#engine";
import { checked } from "../checked.js";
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

const numberOf = (value: unknown, name: string): number => checked(v.number(), value, name);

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
  return withTree(tree, (core, file) => core.rankSets(file, numberOf(k, "k")));
}

/** The chain's total variation distance from the k-DPP at each step, within the same limits. */
export function trueMixing(tree: Tree, k: number, epsilon = 0.01): Mixing {
  return withTree(tree, (core, file) =>
    core.trueMixing(file, numberOf(k, "k"), numberOf(epsilon, "epsilon")),
  );
}

/**
 * The lazy steps after which the chain is surely within `epsilon`, on any tree. This bound is our
 * own. The paper's Theorem 3.5 gives another, for tips of equal depth.
 */
export function mixingBound(tree: Tree, k: number, epsilon = 0.01): number {
  requireWhole({ k });
  return withTree(tree, (core) =>
    core.mixingBound(tree.tips, k, tree.height, numberOf(epsilon, "epsilon")),
  );
}

let treelessCore: Promise<Core> | undefined;

/** Proposition 3.1: how much likelier k tips are to meet `far` edges up than `near` edges up. */
export async function repulsion(request: RepulsionRequest): Promise<Repulsion> {
  const accepted = { k: v.number(), height: v.number(), far: v.number(), near: v.number() };
  const { k, height, far, near } = checked(v.strictObject(accepted), request, "The request");
  requireWhole({ k, height, far, near });
  treelessCore ??= createCore();
  const core = await treelessCore;
  return guard(core, () => core.repulsion(k, height, far, near));
}
