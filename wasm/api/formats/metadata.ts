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

const annotations = new WeakMap<Tree, Metadata>();

function readAnnotations(tree: Tree): Metadata {
  const cells = withTree(tree, (core, file) => core.tipAnnotations(file));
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
  const alike = columns.filter((column) => column.toLowerCase() === name.trim().toLowerCase());
  if (alike.length === 1) return columns.indexOf(alike[0] as string);
  const choices =
    columns.length > 0
      ? `The columns are ${listed(columns.map(inQuotes), 40)}.`
      : "The tree file has no annotations, so give a metadata table.";
  throw new InputError(`There is no column called ${inQuotes(name)}. ${choices}`);
}

/** A column's cell for each tip; empty where the tip has no row. */
export function textColumn(metadata: Metadata, name: string): string[] {
  const column = findColumn(metadata, name);
  return Array.from(metadata.rowOfTip, (row) => metadata.rows[row]?.[column] ?? "");
}

/** A column's number for each tip; NaN where it is missing. */
export function numberColumn(metadata: Metadata, name: string): Float64Array {
  return parseNumbers(textColumn(metadata, name), (tip) => {
    const line = metadata.lines?.[metadata.rowOfTip[tip] as number];
    return `Column ${inQuotes(name)}, ${line ? `line ${line}` : `tip ${tip + 1}`}`;
  });
}
