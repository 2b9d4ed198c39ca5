// How the result is shown. None of it changes tip numbers, settings or picks.

import { batch, computed, signal } from "@preact/signals";
import type { Arrangement, Place, Rows, ShownPlace } from "#api";
import { Cancelled } from "../../engine/client.js";
import type { Labels, Layout } from "../../picture/look.js";
import { rowsAround } from "../../picture/rows.js";
import { engine, task } from "../../state/engines.js";
import { lasting } from "../../state/lasting.js";
import { draw, loaded, run, settings } from "../../state/workspace.js";
import { columns as tipColumns } from "../columns.js";
import { chainMarks } from "../tab-state.js";

export type Tab = "picks" | "outline" | "groups" | "compare" | "curve" | "chain";

/** What gives the tips their colours: their chances, their nearest picks, or a column. */
export type ColorSource = "chance" | "nearest" | `column:${string}`;

/** By default a dated tree has a time axis, and any other a scale bar. */
export type Scale = "" | "bar" | "dates" | "aligned";

const [saved, perTree] = [true, true];

export const tab = lasting<Tab>("picture.tab", "picks", { perTree });
export const layout = lasting<Layout>("picture.layout", "rectangular", { saved });
export const order = lasting<NonNullable<Arrangement["order"]>>("picture.order", "file", { saved });
export const root = lasting<Arrangement["root"]>("picture.root", undefined, { saved, perTree });
export const scale = lasting<Scale>("picture.scale", "", { saved, perTree });
export const colorBy = lasting<ColorSource | "">("picture.colorBy", "", { saved, perTree });
export const tracks = lasting<ColorSource[]>("picture.tracks", [], { saved, perTree });
export const labelColumn = lasting("picture.labels", "", { saved, perTree });

/** The part of the tree in view. Undefined is all of it. */
export const rows = lasting<Rows | undefined>("picture.rows", undefined, { perTree });
export const selected = lasting<ShownPlace | undefined>("picture.selected", undefined, { perTree });
/** The place that the outline shows. */
export const focus = lasting<Place | undefined>("picture.focus", undefined, { perTree });
/** The tips that the search box has found. */
export const matches = signal<{ query: string; tips: Int32Array } | undefined>();

/** The set that the picture marks: the live chain's, or else the draw's. */
export const shownSet = computed(() => chainMarks.value?.members ?? draw.value?.indices);

/** Those that the run measured with. Undefined is the tree's default. */
export const lengths = computed(() => run.value?.result.lengths ?? settings.value.lengths);

export const arrangement = computed(
  (): Arrangement => ({
    lengths: scale.value === "dates" ? "dates" : lengths.value,
    root: root.value,
    order: order.value,
    aligned: scale.value === "aligned",
  }),
);

export function columnOf(source: string): string | undefined {
  return source.match(/^column:(.*)$/s)?.[1];
}

/** A choice outlives the table that it was made for, and counts again if the column comes back. */
export function isAvailable(source: ColorSource | ""): source is ColorSource {
  const column = columnOf(source);
  return column === undefined ? source !== "" : tipColumns.value?.columns.includes(column) === true;
}

export const colorChoices = computed((): [ColorSource, string][] => [
  ["nearest", "nearest pick"],
  ["chance", "chance of being picked"],
  ...(tipColumns.value?.columns ?? []).map((name): [ColorSource, string] => [
    `column:${name}`,
    name,
  ]),
]);

export const labels = computed((): Labels | undefined => {
  const { table, columns } = tipColumns.value ?? {};
  const column = labelColumn.value;
  return table && columns?.includes(column) ? { metadata: table, column } : undefined;
});

/** The rows in view would be other tips afterwards, so the whole tree is shown. */
export function rearrange(changes: Pick<Arrangement, "root" | "order">): void {
  batch(() => {
    if ("root" in changes) root.value = changes.root;
    if (changes.order) order.value = changes.order;
    rows.value = undefined;
  });
}

/** A tree this small shows any of its tips without zooming. */
const legibleTips = 40;

async function bringIntoView(
  found: Promise<ShownPlace> | ShownPlace,
  zooms = false,
): Promise<void> {
  const tree = loaded.peek();
  try {
    const place = await found;
    if (!tree || tree !== loaded.peek()) return;
    const ranges = await engine.call("shownRows", tree.tree, place, arrangement.peek());
    if (tree !== loaded.peek()) return;
    const [top = 0, bottom = 0] = [ranges[0]?.top, ranges.at(-1)?.bottom];
    const { tips } = tree.summary;
    const around = rowsAround({ top, bottom }, tips);
    const isPart = around.bottom - around.top < tips;
    batch(() => {
      rows.value = isPart && (zooms || tips > legibleTips) ? around : undefined;
      selected.value = place;
      if (!place.outside) focus.value = place;
    });
  } catch (error) {
    if (!(error instanceof Cancelled)) task.fail(error);
  }
}

/** Selects a place, and brings it into view in the picture and the outline. */
export function reveal(place: ShownPlace): void {
  void bringIntoView(place);
}

export function zoomTo(place: ShownPlace): void {
  void bringIntoView(place, true);
}

export function revealNode(node: number): void {
  const tree = loaded.peek()?.tree;
  if (tree) void bringIntoView(engine.call("nodePlace", tree, node));
}

export function revealTip(tip: number): void {
  const tree = loaded.peek()?.tree;
  if (tree) void bringIntoView(engine.call("tipPlace", tree, tip));
}
