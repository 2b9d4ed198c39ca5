// The marks that a sample's scores are read against: chance on one side, the best on the other.
import type { OnProgress } from "../engine.js";
import type { Tree } from "../tree.js";
import { asTakenBy, type Constraint } from "./constraints.js";
import { pdKindOf } from "./pd-kind.js";
import { resolve } from "./request.js";
import { pick, sample } from "./sample.js";
import { nearestPicks } from "./score.js";
import type { Draw, Optimality, SampleRequest } from "./types.js";

/** `max-pd` does best on diversity, and `medoids` on the distance to a pick. */
export type Optimiser = "max-pd" | "medoids";

/** Where nine in ten draws fall. */
export type Band = [low: number, high: number];

export interface Best extends Optimality {
  /** What the request asks for and this method cannot take, so that the answer is without it. */
  without?: Constraint;
}

const bandDraws = 40;

function bandOf(values: number[]): Band {
  const sorted = values.toSorted((a, b) => a - b);
  const tail = Math.floor(sorted.length / 20);
  return [sorted[tail] as number, sorted.at(-1 - tail) as number];
}

/** Leaves out the settings that tune one method. */
function problemOf(request: SampleRequest): SampleRequest {
  const { method, draws, firstDraw, steps, strength, radius, binary, ...problem } = request;
  return problem;
}

/** How much each tip counts in a mean distance. */
function countedWeights(tree: Tree, request: SampleRequest): Float64Array {
  const { weight, exclude, ignoreExcluded, metadata } = request;
  const { tips } = resolve(tree, { weight, exclude, ignoreExcluded, metadata }).resolved;
  const weights = tips.weights.length > 0 ? tips.weights : new Float64Array(tree.tips).fill(1);
  if (tips.ignoreExcluded) for (const tip of tips.exclude) weights[tip] = 0;
  return weights;
}

const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** Each draw's `meanDistance`, with every tip counted by the request's weights, as `medoids` does. */
export function weightedDistances(tree: Tree, draws: Draw[], request: SampleRequest): number[] {
  if (request.weight === undefined) return draws.map(({ meanDistance }) => meanDistance);
  const weights = countedWeights(tree, request);
  const total = sumOf(weights) || 1;
  return draws.map(({ indices }) => {
    const { distance } = nearestPicks(tree, indices);
    return sumOf(distance.map((length, tip) => length * (weights[tip] as number))) / total;
  });
}

/** The scores of uniform draws that meet the request's lists and quotas. The distance is weighted. */
export function uniformBands(
  tree: Tree,
  request: SampleRequest,
): Record<"diversity" | "distance", Band> {
  const taken = asTakenBy(problemOf(request), "uniform").request;
  const uniform = sample(tree, { ...taken, draws: bandDraws });
  return {
    diversity: bandOf(uniform.draws.map((draw) => draw[pdKindOf(uniform)])),
    distance: bandOf(weightedDistances(tree, uniform.draws, request)),
  };
}

/** The log determinants of exact draws. Undefined where a determinant is 0. */
export function exactBand(tree: Tree, request: SampleRequest): Band | undefined {
  const { draws } = sample(tree, { ...problemOf(request), method: "exact", draws: bandDraws });
  const known = draws.flatMap(({ logDet }) => logDet ?? []);
  return known.length === draws.length ? bandOf(known) : undefined;
}

/** The greatest diversity, or the least weighted mean distance, that the method finds for k tips. */
export function bestPossible(
  tree: Tree,
  request: SampleRequest,
  method: Optimiser,
  onProgress?: OnProgress,
): Best {
  const taken = asTakenBy(problemOf(request), method);
  const { objective, bound, exact } = pick(tree, taken.request, onProgress)
    .optimality as Optimality;
  const total = method === "medoids" ? sumOf(countedWeights(tree, request)) || 1 : 1;
  return { objective: objective / total, bound: bound / total, exact, without: taken.without[0] };
}
