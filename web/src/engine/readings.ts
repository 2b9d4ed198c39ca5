// The API's answers about a sample, cut down in the worker to what the Sample view shows.

import type {
  Draw,
  Metadata,
  OnProgress,
  SampleRequest,
  SampleResult,
  TipClasses,
  Tree,
} from "phylodpp";
import * as api from "phylodpp";
import { pdKindOf } from "./pd-kind.js";

export type Optimiser = "max-pd" | "medoids";

export interface GaugeMarks {
  /** Where nine in ten uniform draws fall. */
  random?: [number, number];
  best?: number;
  /** Whether `best` is only a bound, which no set need reach. */
  isBound?: boolean;
}

export interface CladeRow {
  node: number;
  name: string;
  tips: number;
  /** One for each set. */
  counts: number[];
}

export interface GroupRow {
  name: string;
  tips: number;
  picks: number;
}

export interface CurvePoint {
  k: number;
  share: number;
}

export interface CurveReading {
  points: CurvePoint[];
  /** The smallest k that reaches the target, if one on the curve does. */
  enough?: CurvePoint;
}

export interface Curve {
  reach(target: number, onProgress: OnProgress): CurveReading;
}

export interface ChainFrame extends api.ChainState {
  steps: number;
  outName?: string;
  inName?: string;
}

const bandDraws = 40;
const curveSizes = 16;

function middleOf(values: number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const tail = Math.floor(sorted.length / 20);
  return [sorted[tail] as number, sorted.at(-1 - tail) as number];
}

/** The scores take no account of weights, and the best possible is the best without quotas. */
function unweighted(request: SampleRequest): SampleRequest {
  const { k, kernel, seed, keep, exclude, ignoreExcluded, metadata } = request;
  return { k, kernel, seed, keep, exclude, ignoreExcluded, metadata };
}

export function uniformBands(
  tree: Tree,
  request: SampleRequest,
): Record<"diversity" | "distance", [number, number]> {
  const uniform = api.sample(tree, { ...unweighted(request), method: "uniform", draws: bandDraws });
  return {
    diversity: middleOf(uniform.draws.map((draw) => draw[pdKindOf(uniform)])),
    distance: middleOf(uniform.draws.map((draw) => draw.meanDistance)),
  };
}

export function bestPossible(tree: Tree, request: SampleRequest, method: Optimiser): GaugeMarks {
  const result = api.sample(tree, { ...unweighted(request), method });
  const { objective = 0, bound = 0, exact = true } = result.optimality ?? {};
  const score = optimisedScore(result);
  return { best: exact ? score : (score * bound) / objective, isBound: !exact };
}

function optimisedScore(result: SampleResult): number {
  return (result.draws[0] as Draw)[result.method === "medoids" ? "meanDistance" : pdKindOf(result)];
}

/** Where nine in ten exact draws' log determinants fall. */
export function exactBand(tree: Tree, request: SampleRequest): [number, number] | undefined {
  const { draws } = api.sample(tree, { ...request, seed: 1, draws: bandDraws });
  const known = draws.flatMap(({ logDet }) => logDet ?? []);
  return known.length === draws.length ? middleOf(known) : undefined;
}

export function chanceClasses(
  tree: Tree,
  request: SampleRequest,
  most: number,
  onProgress: OnProgress,
): TipClasses {
  return api.classesOfNumbers(api.probabilities(tree, request, onProgress), most);
}

export function chosenTips(
  tree: Tree,
  { keep, exclude, metadata }: SampleRequest,
): Record<"kept" | "excluded", Int32Array> {
  return {
    kept: api.chooseTips(tree, keep, metadata),
    excluded: api.chooseTips(tree, exclude, metadata),
  };
}

/** A list of names as a result. */
export async function scoreList(
  tree: Tree,
  list: Uint8Array,
  request: SampleRequest,
): Promise<SampleResult> {
  const { kernel, notices, ...draw } = api.score(tree, await api.readTipList(list), request);
  return { method: "exact", kernel, k: draw.indices.length, seed: 1, notices, draws: [draw] };
}

/** The named clades on and beside the paths to the sets' tips, the largest first. */
export function cladeRows(tree: Tree, sets: Int32Array[]): CladeRow[] {
  return api
    .outline(
      tree,
      sets.flatMap((set) => [...set]),
      { rows: 600 },
    )
    .map(({ place }) => place)
    .filter(({ name, tips }) => name !== "" && tips > 1)
    .sort((a, b) => b.tips - a.tips)
    .map(({ node, name, firstTip, tips }) => {
      const countIn = (set: Int32Array): number =>
        set.filter((tip) => tip >= firstTip && tip < firstTip + tips).length;
      return { node, name, tips, counts: sets.map(countIn) };
    });
}

export function groupRows(metadata: Metadata, column: string, picks: Int32Array): GroupRow[] {
  const ofPicks = { ...metadata, rowOfTip: picks.map((tip) => metadata.rowOfTip[tip] as number) };
  const picked = new Map(api.columnValues(ofPicks, column));
  return api
    .columnValues(metadata, column, 2000)
    .map(([name, tips]) => ({ name, tips, picks: picked.get(name) ?? 0 }));
}

export function watchChain(
  tree: Tree,
  request: SampleRequest,
): { advance(steps: number): ChainFrame } {
  const chain = api.startChain(tree, request);
  let steps = 0;
  return {
    advance(more): ChainFrame {
      const frame = chain.advance(more);
      const [outName, inName] = frame.out < 0 ? [] : api.tipNames(tree, [frame.out, frame.in]);
      steps += more;
      return { ...frame, steps, outName, inName };
    },
  };
}

/** How much of the best that any k can do each k does, under `max-pd` or `medoids`. */
export function curveOf(tree: Tree, request: SampleRequest, method: Optimiser): Curve {
  const { kept, excluded } = chosenTips(tree, request);
  const least = Math.max(1, kept.length);
  const eligible = tree.tips - excluded.length;
  let most = Math.min(eligible, Math.max(100, 4 * (request.k ?? 1)));
  const bestOf = (k: number): SampleResult =>
    api.sample(tree, { ...unweighted(request), method, k });
  const first = bestOf(least);
  const all = new Int32Array(tree.tips).map((_, tip) => tip);
  const whole =
    method === "medoids"
      ? optimisedScore(first)
      : api.score(tree, all, { kernel: "ancestors" })[pdKindOf(first)];
  const shares = new Map<number, number>();
  const shareAt = (k: number): number => {
    const ratio = whole > 0 ? optimisedScore(bestOf(k)) / whole : Number(method === "max-pd");
    shares.set(k, method === "medoids" ? 1 - ratio : ratio);
    return shares.get(k) as number;
  };
  const known = (k: number): number => shares.get(k) ?? shareAt(k);
  return {
    reach(target, onProgress): CurveReading {
      while (most < eligible && known(most) < target - 1e-9) most = Math.min(eligible, 2 * most);
      for (let place = 0; place <= curveSizes; place++) {
        known(least + Math.round((most - least) * (place / curveSizes) ** 2));
        onProgress(place / curveSizes);
      }
      let [short, enough] = [least - 1, most + 1];
      while (enough - short > 1) {
        const k = Math.floor((short + enough) / 2);
        if (known(k) >= target - 1e-9) enough = k;
        else short = k;
      }
      const points = [...shares].map(([k, share]) => ({ k, share })).sort((a, b) => a.k - b.k);
      return { points, enough: points.find(({ k }) => k === enough) };
    },
  };
}

export function nearestPick(
  tree: Tree,
  picks: Int32Array,
  tip: number,
): { name: string; distance: number } {
  const { nearest, distance } = api.nearestPicks(tree, picks);
  return {
    name: api.distinctNames(tree, nearest.subarray(tip, tip + 1)).join(),
    distance: distance[tip] as number,
  };
}
