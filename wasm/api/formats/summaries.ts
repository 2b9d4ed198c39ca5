// What a person browsing a table asks of it.
import { withColumns } from "../table/handles.js";
import type { TipIndices } from "../tree.js";
import { allColumns, type ColumnSource, type ColumnType, type Metadata } from "./metadata.js";

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  /** Whether it holds numbers or dates. */
  measurement: boolean;
  /** How many tips have a value. */
  filled: number;
  /** How many different values it has, and the commonest of them. */
  distinct: number;
  commonest: string[];
}

export interface CellMatches {
  /** Ascending. */
  tips: Int32Array;
  /** The columns that were searched. */
  columns: string[];
  /** For each of the tips, the first of `columns` that matches. */
  columnOfMatch: Int32Array;
}

const mostValuesListed = 500;

/** All but the one of names. */
function valueColumns(source: ColumnSource): string[] {
  const idColumn = "tips" in source ? source.idColumn : source.columns[0];
  return allColumns(source).filter((name) => name !== idColumn);
}

/** A column's values with their numbers of tips, the commonest first. Missing ones are left out. */
export function columnValues(
  source: ColumnSource,
  column: string,
  most = Number.POSITIVE_INFINITY,
  tips?: TipIndices,
): [string, number][] {
  const limit = Math.min(most, 2 ** 31 - 1);
  const { values, counts } = withColumns(source, (core, columns) =>
    core.columnValues(columns, column, limit, !tips, Int32Array.from(tips ?? [])),
  );
  return values.map((value, at) => [value, counts[at] as number]);
}

/** The columns that could be traits, groups or colours: all but the one of names. */
export function summarizeColumns(source: ColumnSource): ColumnSummary[] {
  return valueColumns(source).map((name) => {
    const facts = withColumns(source, (core, columns) => core.columnFacts(columns, name));
    const { filled, distinct } = facts;
    const type = facts.type as ColumnType;
    const commonest = columnValues(source, name, mostValuesListed).map(([value]) => value);
    const measurement = type === "number" || type === "date";
    return { name, type, measurement, filled, distinct, commonest };
  });
}

/** Every tip with a cell that holds `text`, in any case. */
export function searchCells(metadata: Metadata, text: string): CellMatches {
  const names = valueColumns(metadata);
  const found = withColumns(metadata, (core, columns) => core.searchColumns(columns, names, text));
  return { tips: found.tips, columns: names, columnOfMatch: found.columns };
}
