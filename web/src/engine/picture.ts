// The worker's answers to the picture and the panels around it.
import { distinctNames, nearestPicks, type Tree } from "phylodpp";

export function nearestPick(
  tree: Tree,
  picks: Int32Array,
  tip: number,
): { name: string; distance: number } {
  const { nearest, distance } = nearestPicks(tree, picks);
  return {
    name: distinctNames(tree, nearest.subarray(tip, tip + 1)).join(),
    distance: distance[tip] as number,
  };
}
