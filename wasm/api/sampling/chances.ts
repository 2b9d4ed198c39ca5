// Exact probabilities under the k-DPP.
import type { OnProgress } from "../engine.js";
import { type Tree, withTree } from "../tree.js";
import { sparingly, withRequest } from "./request.js";
import { indicesOf, type TipSet } from "./score.js";
import type { SampleRequest } from "./types.js";

export interface CladeCount {
  node: number;
  name: string;
  tips: number;
  expected: number;
}

export interface Chances {
  method: string;
  /** Of `exact` and `chain`. The method `spread` has its own. */
  kernel: string;
  lengths: string;
  probabilities: Float64Array;
  notices: string[];
}

interface SetChance {
  probability: number;
  logProbability: number;
  notices: string[];
}

/** `probabilities`, with the law that they are of and the notices. */
export function chances(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Chances {
  const { value, notices } = withRequest(tree, request, (core, file, resolved) =>
    core.tipChances(file, resolved, sparingly(onProgress)),
  );
  return { ...(value as Omit<Chances, "notices">), notices };
}

/** Each tip's chance of being in a draw, in file order. They add up to k. */
export function probabilities(
  tree: Tree,
  request: SampleRequest,
  onProgress?: OnProgress,
): Float64Array {
  return chances(tree, request, onProgress).probabilities;
}

/** `logProbability`, with the chance itself and the notices. */
export function setChance(tree: Tree, set: TipSet, request: SampleRequest = {}): SetChance {
  const indices = indicesOf(tree, set);
  const { value: log, notices } = withRequest(tree, request, (core, file, resolved) =>
    core.logSetChance(file, indices, resolved),
  );
  return { probability: Math.exp(log), logProbability: log, notices };
}

/** The natural log of the chance that a draw of the set's size is exactly the set. */
export function logProbability(tree: Tree, set: TipSet, request: SampleRequest = {}): number {
  return setChance(tree, set, request).logProbability;
}

/** The expected number of picks in each labelled clade, from the tips' probabilities. */
export function cladeCounts(tree: Tree, ofTips: Float64Array): CladeCount[] {
  return withTree(tree, (core, file) => core.cladeCounts(file, ofTips) as CladeCount[]);
}
