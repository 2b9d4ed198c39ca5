import * as v from "valibot";
import type { Branches } from "#engine";
import { checked } from "../checked.js";
import { type TipIndices, type Tree, tipNames } from "../tree.js";
import type { Place } from "./places.js";
import { type Arrangement, lengthsOf, type ShownLengths, withPicture } from "./shown.js";

export interface MapRequest {
  /** The window, in rows. Each tip fills one. */
  top: number;
  bottom: number;
  /** How many lines the picture can tell apart. Where tips are more, one stands for several. */
  lines: number;
  /** A layer with at most this many tips comes with their names. */
  names?: number;
  /** Sets of tips whose paths from the root are wanted. */
  marked?: TipIndices[];
  arrangement?: Arrangement;
}

/**
 * Nodes in preorder, as parallel arrays. `parents` are positions, and `tips` is -1 for a clade.
 * `heads` has the first node on each straight line; `shownPlace` tells what a node is.
 * x is the distance from the root; y and the bars run from 0 at the window's top to 1 at its bottom.
 */
export interface MapLayer extends Branches {
  /** One for each tip of the layer, in order. */
  names?: string[];
}

export interface MapView {
  top: number;
  bottom: number;
  /** What x is measured with. */
  lengths: ShownLengths;
  /** The range of x that holds the clades in the window. */
  left: number;
  right: number;
  whole: MapLayer;
  marked: MapLayer[];
  /** Named clades of a size worth labelling, none inside another. `firstTip` is their first row. */
  landmarks: Place[];
  /** For tracks: the rows from `firstRow` on, in cells of `rowsPerCell`, and a tip for each cell. */
  firstRow: number;
  rowsPerCell: number;
  cellTips: Int32Array;
}

const requestSchema = v.strictObject({
  top: v.number(),
  bottom: v.number(),
  lines: v.number(),
  names: v.optional(v.number()),
  marked: v.optional(v.array(v.unknown())),
  arrangement: v.optional(v.unknown()),
});

/** What to draw for a window on the tree. After the first call, the cost does not grow with tips. */
export function mapView(tree: Tree, request: MapRequest): MapView {
  checked(requestSchema, request, "The request");
  const { top, bottom, lines, names = 0, marked = [], arrangement = {} } = request;
  const window = { top, bottom, lines };
  const named = (layer: Branches): MapLayer => {
    const tips = layer.tips.filter((tip) => tip >= 0);
    return tips.length <= names ? { ...layer, names: tipNames(tree, tips) } : layer;
  };
  return withPicture(tree, arrangement, (picture) => {
    const { branches, landmarks, ...frame } = picture.frame(window);
    return {
      ...frame,
      top,
      bottom,
      lengths: lengthsOf(tree, arrangement),
      whole: named(branches),
      marked: marked.map((tips) => named(picture.pathsTo(Int32Array.from(tips), window))),
      landmarks: landmarks as Place[],
    };
  });
}
