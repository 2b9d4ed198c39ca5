// Tab-separated tables, in which no text can become a spreadsheet's formula.
import { type Metadata, rowsOf } from "../formats/metadata.js";
import { distinctNames } from "../formats/names.js";
import type { CladeCount } from "../sampling/chances.js";
import type { Picks } from "../sampling/types.js";
import { allTips, type TipIndices, type Tree, withTree } from "../tree.js";
import { rowWriter, writeColumns } from "./rows.js";

type Column = { tips: TipIndices } | ArrayLike<number>;

function writeTable(tree: Tree, columns: Record<string, Column>): Uint8Array {
  return withTree(tree, (core, file) =>
    writeColumns(
      core,
      Object.entries(columns).map(([title, column]) => [
        title,
        "tips" in column
          ? core.distinctNames(file, Int32Array.from(column.tips))
          : Float64Array.from(column),
      ]),
    ),
  );
}

/**
 * A row for each of `tips`, or for every tip: its name, then `columns`. A column holds numbers, or
 * is `{tips}` for the names of other tips.
 */
export function tipTable(
  tree: Tree,
  columns: Record<string, Column>,
  tips: TipIndices = allTips(tree),
): Uint8Array {
  return writeTable(tree, { tip: { tips }, ...columns });
}

/** A row for each tip of each draw. */
export function drawsTable(tree: Tree, draws: readonly Picks[]): Uint8Array {
  const size = draws.reduce((sum, { indices }) => sum + indices.length, 0);
  const [draw, tips] = [new Int32Array(size), new Int32Array(size)];
  let row = 0;
  for (const [at, { indices }] of draws.entries()) {
    tips.set(indices, row);
    draw.fill(at + 1, row, row + indices.length);
    row += indices.length;
  }
  return writeTable(tree, { draw, tip: { tips } });
}

/** For every tip, the number and the share of the draws that hold it. */
export function frequencyTable(tree: Tree, draws: readonly Picks[]): Uint8Array {
  const count = new Float64Array(tree.tips);
  for (const { indices } of draws) for (const tip of indices) count[tip] = (count[tip] ?? 0) + 1;
  return tipTable(tree, { count, share: count.map((times) => times / draws.length) });
}

/** A row for each of `tips`. One that the table lacks has its name and nothing else. */
export async function metadataTable(
  tree: Tree,
  tips: TipIndices,
  metadata: Metadata,
): Promise<string> {
  const { columns, idColumn } = metadata;
  const names = distinctNames(tree, tips);
  const data = rowsOf(metadata, tips).map((row, at) => {
    const name = names[at] as string;
    const cells = columns.map((column, index) => (column === idColumn ? name : row[index]));
    return idColumn === undefined ? [name, ...cells] : cells;
  });
  const header = idColumn === undefined ? ["tip", ...columns] : columns;
  return `${(await rowWriter())([header, ...data])}\n`;
}

export async function cladeTable(clades: readonly CladeCount[]): Promise<string> {
  const rows = clades.map(({ name, tips, expected }) => [name, tips, expected]);
  return `${(await rowWriter())([["clade", "tips", "expected"], ...rows])}\n`;
}
