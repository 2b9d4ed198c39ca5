// How many tips are enough? The best that each k can do, as a share of all there is to gain.
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { allTips, type Tree } from "../tree.js";
import { type Best, bestPossible, type Optimiser } from "./marks.js";
import { pdKindOf } from "./pd-kind.js";
import { resolve } from "./request.js";
import { score } from "./score.js";
import type { SampleRequest } from "./types.js";

export interface CurvePoint {
  k: number;
  /** As `bestPossible` gives it. */
  value: number;
  /** For `max-pd`, of the whole tree's diversity. For `medoids`, the cut from the smallest k. */
  share: number;
  /** Whether no set of k does better. */
  exact: boolean;
}

export interface CurveReading extends Pick<Best, "without"> {
  /** Ascending, and closer together at small k. */
  points: CurvePoint[];
  /** The smallest k that reaches the target, if any does. */
  enough?: CurvePoint;
}

/** It remembers its points, so a second target costs little. */
export interface Curve {
  /** Undefined for a k that the lists or quotas rule out. */
  at(k: number): CurvePoint | undefined;
  /** Runs to k = 100 or four times the request's k, and further if `target`, a share, needs it. */
  read(target?: number, onProgress?: OnProgress): CurveReading;
}

const intervals = 16;
const rounding = 1e-9;
const mostGuesses = 8;

/** The first number after `low`, up to `high`, that passes. All later ones must pass too. */
function firstPassing(low: number, high: number, passes: (k: number) => boolean): number {
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** As `firstPassing`, in fewer calls: a curve is smooth, so a line through two points aims well. */
function firstReaching(
  low: number,
  high: number,
  shareAt: (k: number) => number,
  needed: number,
): number {
  let [older, newer] = [low, high];
  for (let guess = 0; guess < mostGuesses && high - low > 1; guess++) {
    const slope = (shareAt(newer) - shareAt(older)) / (newer - older);
    if (slope <= 0) break;
    const aim = Math.ceil(newer + (needed - shareAt(newer)) / slope);
    const k = Math.min(Math.max(aim, low + 1), high - 1);
    if (shareAt(k) >= needed) high = k;
    else low = k;
    [older, newer] = [newer, k];
  }
  return firstPassing(low, high, (k) => shareAt(k) >= needed);
}

function wholeDiversity(tree: Tree, { kernel }: SampleRequest, ignored: Int32Array): number {
  const isIgnored = new Set(ignored);
  const counted = allTips(tree).filter((tip) => !isIgnored.has(tip));
  const kind = pdKindOf(score(tree, counted.subarray(0, 1), { kernel }));
  // Any kernel gives both kinds, and this one forms no matrix.
  return score(tree, counted, { kernel: "ancestors" })[kind];
}

/** Where groups have minimums, the request needs a k that meets them. */
export function curveOf(tree: Tree, request: SampleRequest, method: Optimiser): Curve {
  const { keep, exclude, ignoreExcluded } = resolve(tree, request).resolved.tips;
  const fewest = Math.max(1, keep.length);
  const start = request.k ?? fewest;
  const bestOf = (k: number): Best => bestPossible(tree, { ...request, k }, method);
  const known = new Map<number, Best | undefined>();
  try {
    known.set(start, bestOf(start));
  } catch (error) {
    if (request.k === undefined && error instanceof InputError) {
      error.message = error.message.replace(/; k is \d+\.$/, ". Give a k of at least that.");
    }
    throw error;
  }
  // The request has just passed, so only the size can be refused: the allowed ones form a range.
  const allows = (k: number): boolean => {
    try {
      if (!known.has(k)) known.set(k, bestOf(k));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      known.set(k, undefined);
    }
    return known.get(k) !== undefined;
  };
  const least = allows(fewest) ? fewest : firstPassing(fewest, start, allows);
  const eligible = tree.tips - exclude.length;
  const capped = (wanted: number): number => {
    const k = Math.min(wanted, eligible);
    return allows(k) ? k : firstPassing(start, k, (size) => !allows(size)) - 1;
  };

  const { objective: atLeast, without } = known.get(least) as Best;
  const ignored = ignoreExcluded ? exclude : new Int32Array();
  const whole = method === "medoids" ? atLeast : wholeDiversity(tree, request, ignored);
  const at = (k: number): CurvePoint | undefined => {
    if (k < least || k > eligible || !allows(k)) return undefined;
    const { objective: value, exact } = known.get(k) as Best;
    const share = whole === 0 ? 1 : method === "medoids" ? 1 - value / whole : value / whole;
    return { k, value, share, exact };
  };

  const read = (target?: number, onProgress = ignoreProgress): CurveReading => {
    if (target !== undefined && !(target > 0 && target <= 1)) {
      throw new InputError(`The target is a share above 0 and at most 1, not ${target}.`);
    }
    const needed = (target ?? 0) - rounding;
    const shareAt = (k: number): number => (at(k) as CurvePoint).share;
    const reaches = (k: number): boolean => shareAt(k) >= needed;
    let most = capped(Math.max(100, 4 * start));
    while (!reaches(most) && capped(2 * most) > most) most = capped(2 * most);
    const points = new Map<number, CurvePoint>();
    for (let place = 0; place <= intervals; place++) {
      const k = least + Math.round((most - least) * (place / intervals) ** 2);
      points.set(k, at(k) as CurvePoint);
      onProgress(place / intervals);
    }
    const sizes = [...points.keys()];
    const first = target === undefined ? -1 : sizes.findIndex(reaches);
    const enough =
      first < 0
        ? undefined
        : at(firstReaching(sizes[first - 1] ?? least, sizes[first] as number, shareAt, needed));
    if (enough) points.set(enough.k, enough);
    return { points: [...points.values()].sort((a, b) => a.k - b.k), enough, without };
  };
  return { at, read };
}
