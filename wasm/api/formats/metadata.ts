import { InputError } from "../errors.js";
import { type Tree, withTree } from "../tree.js";
import { type UnmatchedName, unpackStrings } from "./names.js";
import { parseNumbers } from "./numbers.js";
import { inQuotes, listed } from "./wording.js";

/** Values that belong to tips, from a table or from the tree file's own annotations. */
export interface Metadata {
  columns: string[];
  /** Cells as text, one array a row, in the order of `columns`. */
  rows: string[][];
  /** For each tip its row, or -1. */
  rowOfTip: Int32Array;
  notices: string[];
  /** From a table: the column that names the tips. */
  idColumn?: string;
  /** From a table: each row's line in the file. */
  lines?: number[];
  /** From a table: the names that match no tip. */
  unmatched?: UnmatchedName[];
}

/** Gives the cells of the table that a tree was made from. A tip's one annotation is its row. */
export type SourceTable = () => Pick<Metadata, "columns" | "rows">;

export const sourceTables = new WeakMap<Tree, SourceTable>();
const annotations = new WeakMap<Tree, Metadata>();

function readAnnotations(tree: Tree): Metadata {
  const cells = withTree(tree, (core, file) => core.tipAnnotations(file));
  const source = sourceTables.get(tree);
  if (source) {
    return { ...source(), rowOfTip: Int32Array.from(unpackStrings(cells.values)), notices: [] };
  }
  const { columns } = cells;
  const rows: string[][] = [];
  const rowOfTip = new Int32Array(tree.tips).fill(-1);
  let row: string[] = [];
  for (const [at, value] of unpackStrings(cells.values).entries()) {
    const tip = cells.tips[at] as number;
    if (rowOfTip[tip] === -1) {
      row = columns.map(() => "");
      rowOfTip[tip] = rows.push(row) - 1;
    }
    row[cells.cellColumns[at] as number] = value;
  }
  return { columns, rows, rowOfTip, notices: [] };
}

/** The annotations that the tree's file gives its tips. There may be no columns. */
export function treeMetadata(tree: Tree): Metadata {
  const metadata = annotations.get(tree) ?? readAnnotations(tree);
  annotations.set(tree, metadata);
  return metadata;
}

function findColumn({ columns }: Metadata, name: string): number {
  if (columns.includes(name)) return columns.indexOf(name);
  const plain = (text: string): string => text.trim().toLowerCase().normalize();
  const alike = columns.filter((column) => plain(column) === plain(name));
  if (alike.length === 1) return columns.indexOf(alike[0] as string);
  const choices =
    columns.length > 0
      ? `The columns are ${listed(columns.map(inQuotes), 40)}.`
      : "The tree file has no annotations, so give a metadata table.";
  throw new InputError(`There is no column called ${inQuotes(name)}. ${choices}`);
}

/** A column's cell for each tip; empty where the tip has no row. Accents have one encoding, NFC. */
export function textColumn(metadata: Metadata, name: string): string[] {
  const column = findColumn(metadata, name);
  // Row by row first: a million rows are slow to visit out of their order in memory.
  const cells = metadata.rows.map((row) => row[column]?.normalize() ?? "");
  return Array.from(metadata.rowOfTip, (row) => cells[row] ?? "");
}

/** A column's number for each tip; NaN where it is missing. */
export function numberColumn(metadata: Metadata, name: string): Float64Array {
  const { rows, rowOfTip, lines } = metadata;
  const column = findColumn(metadata, name);
  const isUsed = new Uint8Array(rows.length);
  for (const row of rowOfTip) isUsed[row] = 1;
  const numbers = parseNumbers(
    rows.map((row, at) => (isUsed[at] ? (row[column] ?? "") : "")),
    (row) => {
      const place = lines ? `line ${lines[row]}` : `tip ${rowOfTip.indexOf(row) + 1}`;
      return `Column ${inQuotes(name)}, ${place}`;
    },
  );
  return new Float64Array(rowOfTip).map((row) => numbers[row] ?? Number.NaN);
}
