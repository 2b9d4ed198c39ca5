// The API's answers about a sample, cut down in the worker to what the Sample view shows.

import type { Metadata, OnProgress, SampleRequest, SampleResult, TipClasses, Tree } from "phylodpp";
import * as api from "phylodpp";

export * from "./picture.js";

export interface CladeRow {
  node: number;
  name: string;
  firstTip: number;
  tips: number;
  /** One for each set. */
  counts: number[];
}

export interface GroupRow {
  name: string;
  tips: number;
  picks: number;
}

export interface ChainFrame extends api.ChainState {
  steps: number;
  outName?: string;
  inName?: string;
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
  const { kernel, notices, ...draw } = api.score(tree, await api.readTipList(list, tree), request);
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
      return { node, name, firstTip, tips, counts: sets.map(countIn) };
    });
}

/** The expected number of picks in each clade, from the tips' chances. */
export function expectedIn(chances: Float64Array, clades: CladeRow[]): Map<number, number> {
  const sumOf = ({ firstTip, tips }: CladeRow): number =>
    chances.subarray(firstTip, firstTip + tips).reduce((sum, chance) => sum + chance, 0);
  return new Map(clades.map((clade) => [clade.node, sumOf(clade)]));
}

/** The first column that sorts the tips into a few groups, if any does. */
export function groupingColumn(metadata: Metadata): string | undefined {
  return api
    .summarizeColumns(metadata)
    .find(({ distinct }) => distinct > 1 && distinct <= Math.min(50, metadata.rows.length / 2))
    ?.name;
}

/** The commonest groups, and a last row without a name for all other tips. */
export function groupRows(metadata: Metadata, column: string, picks: Int32Array): GroupRow[] {
  const ofPicks = { ...metadata, rowOfTip: picks.map((tip) => metadata.rowOfTip[tip] as number) };
  const picked = new Map(api.columnValues(ofPicks, column));
  const rows = api
    .columnValues(metadata, column, 2000)
    .map(([name, tips]) => ({ name, tips, picks: picked.get(name) ?? 0 }));
  const rest = { name: "", tips: metadata.rowOfTip.length, picks: picks.length };
  for (const row of rows) {
    rest.tips -= row.tips;
    rest.picks -= row.picks;
  }
  return rest.tips > 0 ? [...rows, rest] : rows;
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
