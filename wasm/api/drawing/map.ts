import type { Branches, TreeMap } from "#engine";
import { type TipIndices, type Tree, withTree } from "../tree.js";
import type { Place } from "./places.js";

export interface MapRequest {
  /** The window, in rows: tip t fills the row from t to t + 1. */
  top: number;
  bottom: number;
  /** How many lines the picture can tell apart. Where tips are more, one stands for several. */
  lines: number;
  /** A layer with at most this many tips comes with their names. */
  names?: number;
  /** Sets of tips whose paths from the root are wanted. */
  marked?: TipIndices[];
}

/**
 * Nodes in preorder, as parallel arrays. `parents` are positions, and `tips` is -1 for a clade.
 * x is the distance from the root; y and the bars run from 0 at the window's top to 1 at its bottom.
 */
export interface MapLayer extends Branches {
  /** One for each tip of the layer, in order. */
  names?: string[];
}

export interface MapView {
  top: number;
  bottom: number;
  /** The range of x that holds the clades in the window. */
  left: number;
  right: number;
  whole: MapLayer;
  marked: MapLayer[];
  /** Named clades of a size worth labelling, none inside another. */
  landmarks: Place[];
}

const maps = new WeakMap<Tree, TreeMap>();

/** What to draw for a window on the tree. After the first call, the cost does not grow with tips. */
export function mapView(tree: Tree, request: MapRequest): MapView {
  const { top, bottom, lines, names = 0, marked = [] } = request;
  const window = { top, bottom, lines };
  return withTree(tree, (core, file) => {
    const map = maps.get(tree) ?? core.makeTreeMap(file);
    maps.set(tree, map);
    const named = (layer: Branches): MapLayer => {
      const tips = layer.tips.filter((tip) => tip >= 0);
      return tips.length <= names ? { ...layer, names: core.tipNames(file, tips) } : layer;
    };
    const { branches, left, right, landmarks } = map.frame(window);
    return {
      top,
      bottom,
      left,
      right,
      whole: named(branches),
      marked: marked.map((tips) => named(core.mapPaths(file, map, Int32Array.from(tips), window))),
      landmarks: landmarks as Place[],
    };
  });
}
