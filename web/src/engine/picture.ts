// The worker's answers to the picture, its search box and its selection.
import type {
  Arrangement,
  Dating,
  Lengths,
  MapLayer,
  MapRequest,
  MapView,
  Metadata,
  Place,
  SampleRequest,
  ShownPlace,
  TipIndices,
  Tree,
} from "#api";
import * as api from "#api";
import { labelsOf, type Naming } from "./labels.js";

export * from "./colouring.js";
export * from "./panels.js";

export interface Match {
  place: Place;
  /** The tip's label, where that is not its name. */
  label?: string;
  /** What matched, where the label does not show it. */
  detail?: string;
}

export interface SearchResult {
  query: string;
  total: number;
  best: Match[];
  /** All the tips that match. */
  tips: Int32Array;
}

export function labelledView(tree: Tree, request: MapRequest & Naming): MapView {
  const { metadata, column, ...plain } = request;
  const view = api.mapView(tree, plain);
  const labelled = (layer: MapLayer): MapLayer => {
    if (!layer.names || column === undefined) return layer;
    const tips = layer.tips.filter((tip) => tip >= 0);
    return { ...layer, names: labelsOf(tips, layer.names, request) };
  };
  return { ...view, whole: labelled(view.whole), marked: view.marked.map(labelled) };
}

function labelOf(place: ShownPlace, naming: Naming): string | undefined {
  if (place.end !== place.node + 1 || place.outside) return undefined;
  return labelsOf([place.firstTip], [""], naming)[0] || undefined;
}

export function labelledPlace(
  tree: Tree,
  node: number,
  shown: Naming & { arrangement: Arrangement },
): ShownPlace & { label?: string } {
  const place = api.shownPlace(tree, node, shown.arrangement);
  return { ...place, label: labelOf(place, shown) };
}

/** The first `most` matches: in names, then in cells. */
export function search(tree: Tree, query: string, most: number, naming: Naming): SearchResult {
  const { metadata } = naming;
  const named = api.findPlaces(tree, query, most);
  const best = named.best.map((place): Match => {
    const label = labelOf(place, naming);
    return { place, label, detail: label && place.name };
  });
  if (!metadata) return { ...named, query, best };

  const isNamed = new Uint8Array(tree.tips);
  for (const tip of named.tips) isNamed[tip] = 1;
  const cells = api.searchCells(metadata, query);
  const further = cells.tips.map((_, at) => at).filter((at) => !isNamed[cells.tips[at] as number]);
  for (const at of further.subarray(0, most - best.length)) {
    const place = api.tipPlace(tree, cells.tips[at] as number);
    const column = cells.columns[cells.columnOfMatch[at] as number] as string;
    const [cell] = api.textColumn(metadata, column, [place.firstTip]);
    const detail = column === naming.column ? place.name : `${column}: ${cell}`;
    best.push({ place, label: labelOf(place, naming), detail });
  }
  const tips = new Int32Array(named.tips.length + further.length);
  tips.set(named.tips);
  tips.set(
    further.map((at) => cells.tips[at] as number),
    named.tips.length,
  );
  return { query, total: named.total + further.length, best, tips };
}

export function nearestPick(
  tree: Tree,
  picks: TipIndices,
  tip: number,
  shown: Naming & { lengths?: Lengths },
): { name: string; distance: number } {
  const { nearest, distance } = api.nearestPicks(tree, picks, { lengths: shown.lengths });
  const pick = nearest.subarray(tip, tip + 1);
  const [name = ""] = labelsOf(pick, api.distinctNames(tree, pick), shown);
  return { name, distance: distance[tip] as number };
}

export function markedRoles(
  tree: Tree,
  request: SampleRequest,
): Record<"kept" | "excluded" | "filtered", Int32Array> {
  const { kept, excluded, filtered } = api.tipRoles(tree, request);
  return { kept, excluded, filtered };
}

/** A calendar, if the lengths follow a column of dates; else ages, if the tips line up. */
export function timeAxis(
  tree: Tree,
  arrangement: Arrangement,
  metadata?: Metadata,
): Dating | undefined {
  const own = api.dating(tree, undefined, arrangement);
  if (own || !metadata) return own;
  for (const column of metadata.columns.filter((name) => /date|year|time/i.test(name))) {
    try {
      const found = api.dating(tree, api.decimalYears(metadata, column), arrangement);
      if (found) return found;
    } catch (error) {
      // A column that holds no dates dates nothing.
      if (!(error instanceof api.InputError)) throw error;
    }
  }
  return undefined;
}
