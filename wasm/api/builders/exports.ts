// The files that only a built tree can give.
import { InputError } from "../errors.js";
import type { TipIndices, Tree } from "../tree.js";
import { type Built, builtOf, type Placement } from "./built.js";

function partOf<Part extends keyof Built>(
  tree: Tree,
  part: Part,
  source: string,
): NonNullable<Built[Part]> {
  const found = builtOf(tree)?.[part];
  if (found) return found;
  throw new InputError(`This tree was not built from ${source}.`, "not-built");
}

/** The whole tree that was built, as plain Newick. */
export function builtNewick(tree: Tree): string {
  const text = new TextDecoder().decode(partOf(tree, "newick", "sequences or species"));
  // Many programs cannot read the tips' annotations. A name in quotes may look like one.
  return text.replace(/('[^']*')|\[&(?:"[^"]*"|'[^']*'|[^\]"'])*\]/g, "$1");
}

/** The records of `tips`, in the format and the order of the file that the tree was built from. */
export function pickedRecords(tree: Tree, tips: TipIndices): Uint8Array {
  return partOf(tree, "records", "a file of sequences")(tree, tips);
}

/** How each entry was placed, in the order of the file, and which were not. */
export function placementsOf(tree: Tree): readonly Placement[] {
  return partOf(tree, "placements", "species");
}

export async function placementTable(tree: Tree): Promise<string> {
  const write = await (await import("../exports/rows.js")).rowWriter();
  const rows = placementsOf(tree).map(({ entry, sought, how, taxon, taxonId, rank, choices }) => [
    entry,
    sought,
    how,
    taxon,
    taxonId,
    rank,
    choices,
  ]);
  const header = ["entry", "sought", "placed_by", "taxon", "taxon_id", "rank", "could_be"];
  return `${write([header, ...rows])}\n`;
}
