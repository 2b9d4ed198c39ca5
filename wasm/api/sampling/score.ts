// Sets that the user already has.
import { InputError } from "../errors.js";
import { describeUnmatched, distinctNames, matchNames } from "../formats/names.js";
import { type TipIndices, type Tree, withTree } from "../tree.js";
import { resolve } from "./request.js";
import { plainScores } from "./sample.js";
import { checkShape } from "./shape.js";
import type { Draw, SampleRequest, SampleResult } from "./types.js";

/** By name, or by place in the file. */
export type TipSet = TipIndices | readonly string[];

export interface ScoredSet extends Draw {
  kernel: SampleResult["kernel"];
  notices: string[];
}

export function indicesOf(tree: Tree, set: TipSet): Int32Array {
  if (!Array.isArray(set) && !ArrayBuffer.isView(set)) {
    throw new InputError("Give the set as an array of names or of tip numbers.");
  }
  if (typeof set[0] !== "string") {
    const indices = Int32Array.from(set as TipIndices);
    const changed = indices.findIndex((index, at) => index !== set[at]);
    if (changed >= 0) throw new InputError(`There is no tip number ${set[changed]}.`);
    return indices;
  }
  const { tips, unmatched } = matchNames(tree, set as readonly string[]);
  if (unmatched.length > 0)
    throw new InputError(`No tip is called ${describeUnmatched(unmatched)}.`);
  return tips;
}

/** Of the request, only the kernel and the tips left out of the scores matter. */
export function score(tree: Tree, set: TipSet, request: SampleRequest = {}): ScoredSet {
  checkShape(tree, request);
  const { kernel, exclude, ignoreExcluded, metadata } = request;
  const { resolved, notices } = resolve(tree, { kernel, exclude, ignoreExcluded, metadata });
  const indices = indicesOf(tree, set);
  const found = withTree(tree, (core, file) => core.score(file, indices, resolved));
  return {
    tips: distinctNames(tree, found.tips),
    ...plainScores(found.scores),
    indices: found.tips,
    kernel: found.kernel as ScoredSet["kernel"],
    notices,
  };
}

/** For each tip, the nearest member of the set and the distance to it. */
export function nearestPicks(
  tree: Tree,
  set: TipSet,
): { nearest: Int32Array; distance: Float64Array } {
  const indices = indicesOf(tree, set);
  return withTree(tree, (core, file) => core.nearestPicks(file, indices));
}
