import type { Scores as CoreScores } from "#engine";
import { coverByIdentity } from "../builders/identity.js";
import type { OnProgress } from "../engine.js";
import { distinctNames } from "../formats/names.js";
import type { Tree } from "../tree.js";
import { sparingly, withRequest } from "./request.js";
import { statementsOf } from "./statements.js";
import {
  optionTable,
  type Picks,
  type SampleRequest,
  type SampleResult,
  type Scores,
} from "./types.js";

export const plainScores = (scores: CoreScores): Scores => ({
  ...scores,
  logDet: scores.logDet ?? null,
});

const usedValue = (request: SampleRequest, name: "strength" | "balance"): number | undefined =>
  request[name] ?? optionTable.find((option) => option.name === name)?.usual;

function run(
  tree: Tree,
  request: SampleRequest,
  withScores: boolean,
  onProgress?: OnProgress,
): SampleResult<Picks> {
  const progress = sparingly(onProgress);
  const { value, seed, notices } = withRequest(tree, request, (core, file, resolved) => {
    const { identity, method = "cover" } = request;
    if (identity === undefined || method !== "cover")
      return core.sample(file, resolved, withScores, progress);
    // The sequences are in a module of their own, where the core cannot reach them.
    const cover = coverByIdentity(tree, core.tipRoles(file, resolved), identity, progress);
    return core.reportOnTips(file, resolved, withScores, cover);
  });
  const { method, kernel, lengths, k, steps, optimality, facts, tips, scores } = value;
  const names = distinctNames(tree, tips);
  const result = {
    ...{ method, kernel, lengths, k, seed },
    ...(steps !== undefined && { steps }),
    ...(method === "chain" && { strength: usedValue(request, "strength") }),
    ...(method === "balanced" && { balance: usedValue(request, "balance") }),
    ...(optimality && {
      optimality: { ...optimality, exact: optimality.objective === optimality.bound },
    }),
    facts,
    notices,
    draws: Array.from({ length: request.draws ?? 1 }, (_, draw) => ({
      tips: names.slice(draw * k, (draw + 1) * k),
      ...(withScores && plainScores(scores[draw] as CoreScores)),
      indices: tips.slice(draw * k, (draw + 1) * k),
    })),
  } as SampleResult<Picks>;
  const noteworthy = statementsOf(tree, request, result).filter(({ isNotice }) => isNotice);
  result.notices.push(...noteworthy.map(({ text }) => text));
  return result;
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
