// Sets that the user already has.
import { InputError } from "../errors.js";
import { describeUnmatched, distinctNames, matchNames } from "../formats/names.js";
import type { TipIndices, Tree } from "../tree.js";
import { withRequest } from "./request.js";
import { plainScores } from "./sample.js";
import { evenDating } from "./statements.js";
import type { Draw, Lengths, SampleRequest, SampleResult } from "./types.js";

/** By name, or by place in the file. */
export type TipSet = TipIndices | readonly string[];

export interface ScoredSet extends Draw {
  kernel: SampleResult["kernel"];
  lengths: Lengths;
  notices: string[];
}

/** `notices` gains a sentence where the names were matched by a part of them. */
export function indicesOf(tree: Tree, set: TipSet, notices: string[] = []): Int32Array {
  if (!Array.isArray(set) && !ArrayBuffer.isView(set)) {
    throw new InputError("Give the set as an array of names or of tip numbers.");
  }
  if (typeof set[0] !== "string") {
    const indices = Int32Array.from(set as TipIndices);
    const changed = indices.findIndex((index, at) => index !== set[at]);
    if (changed >= 0) throw new InputError(`There is no tip number ${set[changed]}.`);
    return indices;
  }
  const { tips, unmatched, ...matched } = matchNames(tree, set as readonly string[]);
  if (unmatched.length > 0)
    throw new InputError(`No tip is called ${describeUnmatched(unmatched)}.`, "no-match");
  notices.push(...matched.notices);
  return tips;
}

/** Of the request, only the kernel, the lengths and the tips left out of the scores matter. */
export function score(tree: Tree, set: TipSet, request: SampleRequest = {}): ScoredSet {
  const aboutNames: string[] = [];
  const indices = indicesOf(tree, set, aboutNames);
  const { value, notices } = withRequest(tree, request, (core, file, resolved) => ({
    ...core.score(file, indices, resolved),
    lengths: core.requestLengths(file, resolved) as Lengths,
  }));
  if (value.lengths === "even" && request.lengths === undefined) notices.push(evenDating);
  return {
    tips: distinctNames(tree, value.tips),
    ...plainScores(value.scores),
    indices: value.tips,
    kernel: value.kernel as ScoredSet["kernel"],
    lengths: value.lengths,
    notices: [...notices, ...aboutNames],
  };
}

/** For each tip, the nearest member of the set and the distance to it, by the request's lengths. */
export function nearestPicks(
  tree: Tree,
  set: TipSet,
  request: SampleRequest = {},
): { nearest: Int32Array; distance: Float64Array } {
  const indices = indicesOf(tree, set);
  return withRequest(tree, request, (core, file, resolved) =>
    core.nearestPicks(file, indices, resolved),
  ).value;
}

/** For each tip, why it is or is not in a set that the request gave: an index into `reasons`. */
export function tipReasons(
  tree: Tree,
  set: TipSet,
  request: SampleRequest,
): { reasons: string[]; reasonOfTip: Int32Array } {
  const indices = indicesOf(tree, set);
  return withRequest(tree, request, (core, file, resolved) => core.reasons(file, resolved, indices))
    .value;
}
