// The worker sorts the tips into classes for the picture: by a column, by chance or by nearest pick.
import type { Lengths, Metadata, OnProgress, SampleRequest, ShownPlace, Tree } from "#api";
import * as api from "#api";
import { counted } from "../ui/format.js";
import { labelsOf, type Naming } from "./labels.js";

export interface Classes {
  title: string;
  /** By tip. 254 has a value but no class, and 255 has no value. */
  classes: Uint8Array;
  count: number;
  /** One for each class, or none where they are too many to list. */
  labels: string[];
  ordered: boolean;
  /** The words for class 254, if any tip is in it. */
  otherLabel?: string;
  missingTips: number;
}

interface Chances {
  values: Float64Array;
  /** Where the values are estimates, the number of draws behind them. */
  draws?: number;
}

const [fewestDraws, mostDraws] = [100, 2000];
/** In milliseconds. An estimate that has its fewest draws stops after this long. */
const patience = 3000;

function classesOf(title: string, legend: ReturnType<typeof api.legendOfColumn>): Classes {
  const { classes, labels, ordered, others, otherTips, missingTips } = legend;
  const words = ordered ? "too vague for a range" : counted(others, "rarer value");
  const otherLabel = otherTips > 0 ? words : undefined;
  return { title, classes, labels, count: labels.length, ordered, otherLabel, missingTips };
}

export function columnClasses(
  metadata: Metadata,
  column: string,
  most: number,
  ranges: number,
): Classes {
  return classesOf(column, api.legendOfColumn(metadata, column, most, ranges));
}

function estimate(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Chances {
  const counts = new Float64Array(tree.tips);
  const start = performance.now();
  let draws = 0;
  for (let share = 0; share < 1; onProgress?.(share)) {
    const batch = Math.min(Math.max(10, draws), fewestDraws - (draws % fewestDraws));
    const made = api.pick(tree, { ...request, seed: 1, firstDraw: draws, draws: batch });
    for (const { indices } of made.draws) {
      for (const tip of indices) counts[tip] = (counts[tip] as number) + 1;
    }
    draws += batch;
    const waited = (performance.now() - start) / patience;
    share = Math.min(1, draws / fewestDraws, Math.max(draws / mostDraws, waited));
  }
  return { values: counts.map((count) => count / draws), draws };
}

function exactOrEstimated(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Chances {
  try {
    return { values: api.probabilities(tree, request, onProgress) };
  } catch (error) {
    if (!(error instanceof api.InputError && error.code === "no-exact-probabilities")) throw error;
    return estimate(tree, request, onProgress);
  }
}

/** A tree's last chances, so that the colours and each selected tip tell the same figures. */
const lastChances = new WeakMap<Tree, Chances & { key: string; metadata?: Metadata }>();

function chancesOf(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Chances {
  const { metadata, ...settings } = request;
  const key = JSON.stringify(settings);
  const last = lastChances.get(tree);
  if (last?.key === key && last.metadata === metadata) return last;
  const chances = exactOrEstimated(tree, request, onProgress);
  lastChances.set(tree, { ...chances, key, metadata });
  return chances;
}

export function chanceClasses(
  tree: Tree,
  request: SampleRequest,
  most: number,
  onProgress: OnProgress,
): Classes {
  const { values, draws } = chancesOf(tree, request, onProgress);
  const title = draws ? `Chance in %, estimated from ${counted(draws, "draw")}` : "Chance in %";
  // Rounding keeps chances that differ only by arithmetic in one class.
  const percentages = values.map((chance) => Math.fround(100 * chance));
  return classesOf(title, api.legendOfNumbers(tree, percentages, most));
}

/** The number of picks that a place can expect, which for a tip is its chance. */
export function chanceOf(
  tree: Tree,
  request: SampleRequest,
  { firstTip, tips, outside }: ShownPlace,
): { expected: number; draws?: number } {
  const { values, draws } = chancesOf(tree, request);
  const sum = (some: Float64Array): number => some.reduce((total, chance) => total + chance, 0);
  const inside = sum(values.subarray(firstTip, firstTip + tips));
  return { expected: outside ? Math.max(0, sum(values) - inside) : inside, draws };
}

/** Each pick has a class. With more picks than `colors`, picks far apart share a colour. */
export function nearestClasses(
  tree: Tree,
  picks: Int32Array,
  colors: number,
  shown: Naming & { lengths?: Lengths },
): Classes {
  const ascending = picks.toSorted();
  const count = Math.min(picks.length, colors * Math.floor(250 / colors));
  const classOfPick = new Uint8Array(tree.tips);
  for (const [place, tip] of ascending.entries()) classOfPick[tip] = place % count;
  const { nearest } = api.nearestPicks(tree, picks, { lengths: shown.lengths });
  const classes = classOfPick.map((_, tip) => classOfPick[nearest[tip] as number] as number);
  const isListed = count <= colors;
  const title = isListed ? "Nearest pick" : `Nearest pick (${colors} colours, in turn)`;
  const labels = isListed ? labelsOf(ascending, api.distinctNames(tree, ascending), shown) : [];
  return { title, classes, count, labels, ordered: false, missingTips: 0 };
}
