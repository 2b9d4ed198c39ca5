// The paper's Section 4, over many draws instead of one.
import * as v from "valibot";
import type { CladeTally } from "#engine";
import { checked } from "../checked.js";
import { findPlaces, nodePlace, type Place } from "../drawing/places.js";
import type { OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { distinctNames } from "../formats/names.js";
import { inQuotes } from "../formats/wording.js";
import { probabilities } from "../sampling/chances.js";
import { sample } from "../sampling/sample.js";
import { pickSeed } from "../seed.js";
import { type Tree, withTree } from "../tree.js";

export const comparedMethods = ["exact", "proportional", "uniform"] as const;
export type ComparedMethod = (typeof comparedMethods)[number];

export interface ComparisonRequest {
  k: number;
  draws: number;
  seed?: number;
  /** By name. Default: four large clades, none inside another. */
  clades?: string[];
}

export interface CladeComparison {
  place: Place;
  /** Its first and last tip, which tell apart clades without a name. */
  ends: string[];
  /** The k-DPP's exact expected number of picks. */
  expected: number;
  tallies: Record<ComparedMethod, CladeTally>;
}

export interface Comparison {
  seed: number;
  clades: CladeComparison[];
  meanRootedPd: Record<ComparedMethod, number>;
}

const accepted = v.strictObject({
  k: v.number(),
  draws: v.number(),
  seed: v.optional(v.number()),
  clades: v.optional(v.array(v.string())),
});

const defaultClades = 4;

function cladeNamed(tree: Tree, name: string): Place {
  const place = findPlaces(tree, name).best.find((found) => found.name === name);
  if (!place) throw new InputError(`No clade is called ${inQuotes(name)}.`);
  return place;
}

function innerChildren(tree: Tree, { node, end }: Place): Place[] {
  const children: Place[] = [];
  for (let child = node + 1; child < end; child = (children.at(-1) as Place).end) {
    children.push(nodePlace(tree, child));
  }
  return children.filter(({ tips }) => tips > 1);
}

/** Opens the largest clade until enough are in view. */
function largeClades(tree: Tree): Place[] {
  const largestFirst = (one: Place, other: Place): number => other.tips - one.tips;
  const whole: Place[] = [];
  let toOpen = [nodePlace(tree, 0)];
  while (toOpen.length > 0 && whole.length + toOpen.length < defaultClades) {
    const [largest, ...others] = toOpen as [Place, ...Place[]];
    const inner = largest.tips > tree.tips / defaultClades ? innerChildren(tree, largest) : [];
    if (inner.length === 0) whole.push(largest);
    toOpen = [...others, ...inner].sort(largestFirst);
  }
  return [...whole, ...toOpen].sort(largestFirst).slice(0, defaultClades);
}

function byMethod<Value>(
  make: (method: ComparedMethod, place: number) => Value,
): Record<ComparedMethod, Value> {
  const entries = comparedMethods.map((method, place) => [method, make(method, place)]);
  return Object.fromEntries(entries);
}

/** How the k-DPP of the `ancestors` kernel and the two baselines treat some clades. */
export function compareMethods(
  tree: Tree,
  options: ComparisonRequest,
  onProgress?: OnProgress,
): Comparison {
  const { k, draws, seed = pickSeed(), clades } = checked(accepted, options, "The request");
  const places = clades?.map((name) => cladeNamed(tree, name)) ?? largeClades(tree);
  const lengths = tree.usableLengths ? "given" : "unit";
  const request = { k, seed, lengths, method: "exact", kernel: "ancestors" } as const;
  const runs = byMethod((method, place) => {
    const report: OnProgress = (share) => onProgress?.((place + share) / comparedMethods.length);
    const drawn = sample(tree, { ...request, method, draws }, report).draws;
    const tips = new Int32Array(drawn.length * k);
    for (const [draw, { indices }] of drawn.entries()) tips.set(indices, draw * k);
    const meanRootedPd = drawn.reduce((sum, { rootedPd }) => sum + rootedPd, 0) / drawn.length;
    return { tips, meanRootedPd };
  });
  const chances = probabilities(tree, request);
  return {
    seed,
    meanRootedPd: byMethod((method) => runs[method].meanRootedPd),
    clades: places.map((place) => ({
      place,
      ends: distinctNames(tree, [place.firstTip, place.firstTip + place.tips - 1]),
      expected: chances
        .subarray(place.firstTip, place.firstTip + place.tips)
        .reduce((sum, chance) => sum + chance),
      tallies: byMethod((method) =>
        withTree(tree, (core, file) => core.tallyClade(file, place.node, runs[method].tips, k)),
      ),
    })),
  };
}
