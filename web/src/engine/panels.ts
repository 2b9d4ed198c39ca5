// The worker's answers to the Picks and Groups tabs.
import type { Arrangement, Metadata, SampleRequest, Tree } from "#api";
import * as api from "#api";
import { labelsOf, type Naming } from "./labels.js";

export interface PickRow {
  tip: number;
  name: string;
  label: string;
  /** How many of the tips that the scores count have this pick as their nearest. */
  standsFor: number;
  cells: string[];
}

export interface PickRows {
  /** In the order of the picture. */
  rows: PickRow[];
  columns: string[];
  skeleton: ReturnType<typeof api.skeleton>;
}

export interface GroupRow {
  /** Empty for all other tips. */
  name: string;
  tips: number;
  picks: number;
  /** For a clade. */
  node?: number;
}

export function pickRows(
  tree: Tree,
  picks: Int32Array,
  request: SampleRequest,
  shown: Naming & { arrangement: Arrangement; columns: string[] },
): PickRows {
  const { arrangement, columns, metadata } = shown;
  const skeleton = api.skeleton(tree, picks, arrangement);
  const tips = skeleton.tips.filter((tip) => tip >= 0);
  const { nearest } = api.nearestPicks(tree, picks, { lengths: request.lengths });
  const counts = new Int32Array(tree.tips);
  for (const tip of api.tipRoles(tree, request).counted) {
    const pick = nearest[tip] as number;
    counts[pick] = (counts[pick] as number) + 1;
  }
  const names = api.distinctNames(tree, tips);
  const labels = labelsOf(tips, names, shown);
  const cells = metadata ? api.rowsOf(metadata, tips, columns) : [];
  const rows = Array.from(tips, (tip, at) => ({
    tip,
    name: names[at] as string,
    label: labels[at] as string,
    standsFor: counts[tip] as number,
    cells: cells[at] ?? [],
  }));
  return { rows, columns, skeleton };
}

/** The first of these columns that sorts the tips into a few groups, if any does. */
export function groupingColumn(metadata: Metadata, columns: string[]): string | undefined {
  return api
    .summarizeColumns(metadata)
    .find(
      ({ name, distinct, filled }) =>
        columns.includes(name) && distinct > 1 && distinct <= Math.min(50, filled / 2),
    )?.name;
}

/** The commonest values of a column. */
export function groupRows(metadata: Metadata, column: string, picks: Int32Array): GroupRow[] {
  const picked = new Map(api.columnValues(metadata, column, picks.length, picks));
  return api
    .columnValues(metadata, column, 2000)
    .map(([name, tips]) => ({ name, tips, picks: picked.get(name) ?? 0 }));
}

/** The clades that the picture of the whole tree names, the largest first. */
export function cladeGroupRows(
  tree: Tree,
  picks: Int32Array,
  arrangement: Arrangement,
): GroupRow[] {
  const { landmarks } = api.mapView(tree, { top: 0, bottom: tree.tips, lines: 2000, arrangement });
  return landmarks
    .map((landmark) => api.shownPlace(tree, landmark.node, arrangement))
    .map(({ node, name, firstTip, tips }) => {
      const inside = picks.filter((tip) => tip >= firstTip && tip < firstTip + tips);
      return { node, name, tips, picks: inside.length };
    })
    .sort((a, b) => b.tips - a.tips);
}

/** `draw` counts from 0. The request must hold the run's seed. */
export function groupsOfDraw(tree: Tree, request: SampleRequest, draw: number): GroupRow[] {
  return api.pick(tree, { ...request, firstDraw: draw, draws: 1 }).facts.groups;
}
