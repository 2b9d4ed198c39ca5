import { distinctNames } from "../formats/names.js";
import { type TipIndices, type Tree, withTree } from "../tree.js";

/** The smallest tree that joins `tips`, with the distances between them unchanged. */
export function prunedNewick(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.prunedTree(file, Int32Array.from(tips), false));
}

/** The same tree as `prunedNewick`. */
export function prunedNexus(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.prunedTree(file, Int32Array.from(tips), true));
}

/** The whole tree, with `tips` and the branches that lead to them coloured for FigTree. */
export function colouredNexus(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.colouredNexus(file, Int32Array.from(tips)));
}

/** An iTOL dataset that puts a dot beside each of `tips`. */
export function itolDataset(tree: Tree, tips: TipIndices): string {
  const colour = "#d55e00";
  return [
    "DATASET_BINARY",
    "SEPARATOR TAB",
    "DATASET_LABEL\tphylodpp picks",
    `COLOR\t${colour}`,
    "FIELD_SHAPES\t2",
    "FIELD_LABELS\tpicked",
    `FIELD_COLORS\t${colour}`,
    "DATA",
    ...distinctNames(tree, tips).map((name) => `${name}\t1`),
    "",
  ].join("\n");
}
