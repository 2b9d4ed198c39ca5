import type { TipTable } from "#engine";
import { createTree, type Tree } from "../tree.js";
import { treeTables } from "./handles.js";
import { Splitter } from "./split.js";

/** The taxonomy in a table of lineages, given as UTF-8. Its other columns become the tree's. */
export async function readLineages(
  bytes: Uint8Array,
  number: number,
  clade: string,
  node = -1,
): Promise<Tree> {
  let table: TipTable | undefined;
  const tree = await createTree((core) => {
    const splitter = new Splitter(core);
    splitter.push(bytes);
    const lineages = core.lineagesInGrid(splitter.finish(), number, clade, node);
    table = core.lineageTable(lineages);
    return core.lineageFile(lineages);
  });
  if (table) treeTables.set(tree, table);
  return tree;
}
