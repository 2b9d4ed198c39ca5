import type { Scores as CoreScores } from "#engine";
import type { OnProgress } from "../engine.js";
import { distinctNames } from "../formats/names.js";
import { type Tree, withTree } from "../tree.js";
import { resolve, sparingly } from "./request.js";
import type { Method, Picks, SampleRequest, SampleResult, Scores } from "./types.js";

export const plainScores = (scores: CoreScores): Scores => ({
  ...scores,
  logDet: scores.logDet ?? null,
});

function run(
  tree: Tree,
  request: SampleRequest,
  withScores: boolean,
  onProgress?: OnProgress,
): SampleResult<Picks> {
  const { resolved, notices } = resolve(tree, request);
  const found = withTree(tree, (core, file) =>
    core.sample(file, resolved, withScores, sparingly(onProgress)),
  );
  const { k, steps, optimality } = found;
  const names = distinctNames(tree, found.tips);
  return {
    method: found.method as Method,
    kernel: found.kernel as SampleResult["kernel"],
    k,
    seed: resolved.seed,
    ...(steps !== undefined && { steps, strength: request.strength ?? 1 }),
    ...(optimality && {
      optimality: { ...optimality, exact: optimality.objective === optimality.bound },
    }),
    notices: [...notices, ...found.notices],
    draws: Array.from({ length: resolved.draws }, (_, draw) => ({
      tips: names.slice(draw * k, (draw + 1) * k),
      ...(withScores && plainScores(found.scores[draw] as CoreScores)),
      indices: found.tips.slice(draw * k, (draw + 1) * k),
    })),
  };
}

/** Picks k tips, once for each draw, and scores each set. */
export function sample(tree: Tree, request: SampleRequest, onProgress?: OnProgress): SampleResult {
  return run(tree, request, true, onProgress) as SampleResult;
}

/** The same picks as `sample`, sooner, without their scores. */
export function pick(
  tree: Tree,
  request: SampleRequest,
  onProgress?: OnProgress,
): SampleResult<Picks> {
  return run(tree, request, false, onProgress);
}
