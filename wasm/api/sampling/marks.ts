// The marks that a sample's scores are read against: chance on one side, the best on the other.
import * as v from "valibot";
import { checked } from "../checked.js";
import type { OnProgress } from "../engine.js";
import type { Tree } from "../tree.js";
import { asTakenBy, type Constraint } from "./constraints.js";
import { sparingly, withRequest } from "./request.js";
import { sample } from "./sample.js";
import type { Optimality, Picks, SampleRequest } from "./types.js";

/** `max-pd` does best on diversity, and `medoids` on the distance to a pick. */
export type Optimiser = "max-pd" | "medoids";

/** Where nine in ten draws fall. */
export type Band = [low: number, high: number];

export interface Best extends Optimality {
  /** What the request asks for and this method cannot take, so that the answer is without it. */
  without?: Constraint;
}

export interface ScorePair {
  /** `pd` or `rootedPd`, as `pdKindOf` says. */
  diversity: number;
  /** The mean distance to a pick, with every tip counted by the request's weights. */
  distance: number;
}

export interface Frontier {
  /** What `balanced` reaches, from a balance of 0 to 1. */
  points: (ScorePair & { balance: number })[];
  /** Uniform draws that meet the request's lists and quotas. */
  uniform: ScorePair[];
}

const bandDraws = 40;
const balances = Float64Array.from({ length: 11 }, (_, tenths) => tenths / 10);

function bandOf(values: number[]): Band {
  const sorted = values.toSorted((a, b) => a - b);
  const tail = Math.floor(sorted.length / 20);
  return [sorted[tail] as number, sorted.at(-1 - tail) as number];
}

/** `medoids` takes all that the marks follow, so the request is read as one for it. */
const forMarks = (request: SampleRequest): SampleRequest => asTakenBy(request, "medoids").request;

/** Each draw's `meanDistance`, with every tip counted by the request's weights, as `medoids` does. */
export function weightedDistances(
  tree: Tree,
  draws: Pick<Picks, "indices">[],
  request: SampleRequest,
): number[] {
  const sets = draws.map(({ indices }) => indices);
  return withRequest(tree, forMarks(request), (core, file, resolved) =>
    core.scorePairs(file, resolved, sets),
  ).value.map(({ distance }) => distance);
}

/** The scores of uniform draws that meet the request's lists and quotas. The distance is weighted. */
export function uniformBands(tree: Tree, request: SampleRequest): Record<keyof ScorePair, Band> {
  const { value } = withRequest(tree, forMarks(request), (core, file, resolved) =>
    core.uniformScores(file, resolved, bandDraws),
  );
  return {
    diversity: bandOf(value.map(({ diversity }) => diversity)),
    distance: bandOf(value.map(({ distance }) => distance)),
  };
}

/** The log determinants of exact draws, or of `spread` if that is the method. Undefined where one is 0. */
export function exactBand(tree: Tree, request: SampleRequest): Band | undefined {
  const { steps, strength, radius, binary, firstDraw, ...problem } = request;
  const method = request.method === "spread" ? "spread" : "exact";
  const { draws } = sample(tree, { ...problem, method, draws: bandDraws });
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
  checked(v.picklist(["max-pd", "medoids"]), method, "The method");
  const { objective, bound } = withRequest(tree, forMarks(request), (core, file, resolved) =>
    core.bestMark(file, resolved, method === "max-pd", sparingly(onProgress)),
  ).value;
  const [without] = asTakenBy(request, method).without;
  return { objective, bound, exact: objective === bound, without };
}

/** The best trades between diversity and distance for k tips, and what chance gives. */
export function frontier(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Frontier {
  return withRequest(tree, forMarks(request), (core, file, resolved) => ({
    points: core
      .frontier(file, resolved, balances, sparingly(onProgress))
      .map((scores, at) => ({ balance: balances[at] as number, ...scores })),
    uniform: core.uniformScores(file, resolved, bandDraws),
  })).value;
}
