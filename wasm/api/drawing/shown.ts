// A tree as a picture shows it. Tips keep their numbers from the file, whatever their rows.

import * as v from "valibot";
import type { Picture, Skeleton } from "#engine";
import { checked } from "../checked.js";
import { type TipIndices, type Tree, withTree } from "../tree.js";
import { nodePlace, type Place } from "./places.js";

const orders = ["file", "small-first", "large-first"] as const;

const arrangementSchema = v.strictObject({
  /** Default: those of a run. `dates` needs a file that dates every node. */
  lengths: v.optional(v.picklist(["given", "even", "unit", "dates"])),
  /** A number is the node of the outgroup. Default: the file's root. */
  root: v.optional(v.union([v.literal("midpoint"), v.pipe(v.number(), v.integer())])),
  order: v.optional(v.picklist(orders)),
  /** Lines the tips up, whatever the lengths. */
  aligned: v.optional(v.boolean()),
});
export type Arrangement = v.InferInput<typeof arrangementSchema>;
export type ShownLengths = NonNullable<Arrangement["lengths"]>;

/** Row r runs from r to r + 1. */
export interface Rows {
  top: number;
  bottom: number;
}

/** Under another root, a shown clade may be all the tips outside a clade of the file. */
export interface ShownPlace extends Place {
  outside?: boolean;
}

/** A node at distance x from the root has the time atRoot + x * perLength. */
export interface Dating {
  /** Calendar years, or else ages before the tips in the tree's own unit. */
  isCalendar: boolean;
  atRoot: number;
  perLength: number;
}

const pictures = new WeakMap<Tree, { key: string; picture: Picture }>();

/** A tree's last arrangement is kept, since making one takes a pass over the tree. */
export function withPicture<Result>(
  tree: Tree,
  arrangement: Arrangement,
  calls: (picture: Picture) => Result,
): Result {
  const {
    root = 0,
    order = "file",
    aligned = false,
  } = checked(arrangementSchema, arrangement, "The arrangement");
  const lengths = lengthsOf(tree, arrangement);
  const key = [lengths, root, order, aligned].join();
  return withTree(tree, (core, file) => {
    let held = pictures.get(tree);
    if (held?.key !== key) {
      const [isMidpoint, outgroup] = root === "midpoint" ? [true, 0] : [false, root];
      const picture = new core.Picture(
        file,
        lengths,
        isMidpoint,
        outgroup,
        orders.indexOf(order),
        aligned,
      );
      held?.picture.delete();
      held = { key, picture };
      pictures.set(tree, held);
    }
    return calls(held.picture);
  });
}

export function lengthsOf(tree: Tree, { lengths }: Arrangement): ShownLengths {
  if (lengths === "given" && !tree.usableLengths) return "unit";
  return lengths ?? withTree(tree, (core, file) => core.usualLengths(file) as ShownLengths);
}

/** Whether the file gives every node a date, as Auspice's do. */
export function datesNodes(tree: Tree): boolean {
  return !Number.isNaN(withTree(tree, (core, file) => core.rootDate(file)));
}

/** What a node of a `MapView` is in the file's tree. */
export function shownPlace(tree: Tree, node: number, arrangement: Arrangement = {}): ShownPlace {
  const origin = withPicture(tree, arrangement, (picture) => picture.originOf(node));
  return { ...nodePlace(tree, origin.node), ...(origin.outside && { outside: true }) };
}

/** One range, or two for a clade that holds the new root. */
export function shownRows(tree: Tree, place: ShownPlace, arrangement: Arrangement = {}): Rows[] {
  const origin = { node: place.node, outside: place.outside === true };
  const ends = [...withPicture(tree, arrangement, (picture) => picture.rowsOf(origin))];
  return ends.flatMap((top, at) => (at % 2 === 0 ? { top, bottom: ends[at + 1] as number } : []));
}

/** For each node of a `MapView`, the class that all its tips share (if ordered, their mean), or 255. */
export function cladeClasses(
  tree: Tree,
  ofTips: Uint8Array,
  ordered: boolean,
  arrangement: Arrangement = {},
): Uint8Array {
  return withPicture(tree, arrangement, (picture) => picture.classes(ofTips, ordered));
}

/** The smallest tree that joins some tips, in preorder. `parents` are positions; a clade's tip is -1. */
export function skeleton(tree: Tree, tips: TipIndices, arrangement: Arrangement = {}): Skeleton {
  return withPicture(tree, arrangement, (picture) => picture.skeleton(Int32Array.from(tips)));
}

/**
 * With the tips' dates in decimal years, the calendar that the lengths follow. Without, the file's
 * own dates, or ages if the tips line up.
 */
export function dating(
  tree: Tree,
  years: Float64Array | undefined,
  arrangement: Arrangement = {},
): Dating | undefined {
  const lengths = lengthsOf(tree, arrangement);
  if (arrangement.aligned || lengths === "even" || lengths === "unit") return undefined;
  if (lengths === "dates") {
    const atRoot = withTree(tree, (core, file) => core.rootDate(file));
    return arrangement.root === undefined ? { isCalendar: true, atRoot, perLength: 1 } : undefined;
  }
  const [atRoot, perLength] = withPicture(tree, arrangement, (picture) =>
    years ? picture.calendar(years) : picture.ages(),
  );
  if (atRoot === undefined || perLength === undefined) return undefined;
  return { isCalendar: years !== undefined, atRoot, perLength };
}
