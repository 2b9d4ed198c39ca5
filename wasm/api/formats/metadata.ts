// Values that belong to tips. The cells stay in the core, and these functions read them.
import type { TipTable } from "#engine";
import { hold, ownedBy, tableOf, withColumns } from "../table/handles.js";
import { type TipIndices, type Tree, withTree } from "../tree.js";
import { type UnmatchedName, unpackStrings } from "./names.js";
import type { Table } from "./table.js";

export { tableOf };

/** From a table or from the tree's own file. */
export interface Metadata {
  /** How many tips the tree has. */
  tips: number;
  /** A table's own columns. Ranks and the tree file's columns can be read by name as well. */
  columns: string[];
  notices: string[];
  /** From a table: for each tip its row, from 0, or -1. */
  rowOfTip?: Int32Array;
  /** From a table: the column that names the tips. */
  idColumn?: string;
  /** From a table: the names that match no tip. */
  unmatched?: UnmatchedName[];
}

/** Columns have a value for each tip, or for each row of a plain table. */
export type ColumnSource = Metadata | Table;

export type ColumnType = "number" | "date" | "class" | "text";

const ofTrees = new WeakMap<Tree, Metadata>();

/** Takes over a table that the core made for this tree. */
export function metadataOf(tree: Tree, table: TipTable, notices: string[] = []): Metadata {
  const columns = withTree(tree, (core) => core.ownTitles(table));
  const metadata = { tips: tree.tips, columns, notices };
  ownedBy(metadata, table);
  withTree(tree, (core) =>
    hold(metadata, { core, ofTips: { tree, table }, columns: () => core.columnsOfTips(table) }),
  );
  return metadata;
}

/** The annotations and ranks that the tree's file gives its tips. There may be no columns. */
export function treeMetadata(tree: Tree): Metadata {
  const known = ofTrees.get(tree);
  if (known) return known;
  const metadata = metadataOf(tree, tableOf(tree).clone());
  metadata.columns = allColumns(metadata);
  ofTrees.set(tree, metadata);
  return metadata;
}

/** The table's own columns, then the ranks of its lineages and the columns of the tree's file. */
export function allColumns(source: ColumnSource): string[] {
  return withColumns(source, (core, columns) => core.columnTitles(columns));
}

function cellsOf(
  source: ColumnSource,
  name: string,
  asWritten: boolean,
  tips?: TipIndices,
): string[] {
  const count = "tips" in source ? source.tips : source.rows.length;
  const indices = tips ? Int32Array.from(tips) : new Int32Array(count).map((_, at) => at);
  return unpackStrings(
    withColumns(source, (core, columns) => core.columnTexts(columns, name, indices, asWritten)),
  );
}

/** A column's text for `tips`, or for every tip; empty where missing. Accents are in NFC. */
export function textColumn(source: ColumnSource, name: string, tips?: TipIndices): string[] {
  return cellsOf(source, name, false, tips).map((cell) => cell.normalize());
}

/** The same with NA and its like as they are written. Fingerprints are made of this. */
export function rawColumn(source: ColumnSource, name: string): string[] {
  return cellsOf(source, name, true).map((cell) => cell.normalize());
}

/** For each of `tips` its cells as they are written; empty where it has no row. */
export function rowsOf(
  metadata: Metadata,
  tips: TipIndices,
  columns = metadata.columns,
): string[][] {
  const cells = columns.map((name) => cellsOf(metadata, name, true, tips));
  return Array.from(tips, (_, at) => cells.map((column) => column[at] as string));
}

/** A column's number for each tip; NaN where it is missing. Dates are decimal years. */
export function numberColumn(source: ColumnSource, name: string): Float64Array {
  return withColumns(source, (core, columns) => core.columnNumbers(columns, name));
}

/** The middle of each tip's date; NaN where it is missing. Throws for a column of no dates. */
export function decimalYears(source: ColumnSource, name: string): Float64Array {
  return withColumns(source, (core, columns) => core.columnYears(columns, name));
}

/** A column's distinct values in the order of their first tips, and each tip's, or -1. */
export function classColumn(
  source: ColumnSource,
  name: string,
): { names: string[]; classOfTip: Int32Array } {
  return withColumns(source, (core, columns) => ({
    names: unpackStrings(core.columnClassNames(columns, name)),
    classOfTip: core.columnClasses(columns, name),
  }));
}

export function columnType(source: ColumnSource, name: string): ColumnType {
  return withColumns(source, (core, columns) => core.columnFacts(columns, name).type as ColumnType);
}

/** The stray words in a column of numbers or dates, which count as missing. */
export function columnNotices(source: ColumnSource, name: string): string[] {
  return withColumns(source, (core, columns) => core.columnFacts(columns, name).notices);
}
