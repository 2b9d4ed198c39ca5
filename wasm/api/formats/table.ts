// Tables that are not joined to a tree.
import type { Grid as CoreGrid, Table as CoreTable } from "#engine";
import { type Core, createCore, guard } from "../engine.js";
import { type TableContent, unpackRows, withGrid } from "../table/grid.js";
import { hold, once } from "../table/handles.js";

export interface Table {
  /** Distinct and not empty: a column without a name is called "column 1" and so on. */
  columns: string[];
  /** Cells as text, without the spaces around them. Every row is as long as `columns`. */
  rows: string[][];
  /** For each row, its line in the file, from 1. */
  lines: number[];
  notices: string[];
}

/** A file's rows that are not blank, before any is taken for the header. */
export interface Grid {
  rows: string[][];
  lines: number[];
  /** The rows below the header. `isData` says of a row that it is surely no header. */
  table: (isData?: (row: string[]) => boolean) => Table;
}

/** The titles that people give to a column of names. */
export const idHeader =
  /^#?(id|name|tip|label|leaf|taxon|taxa|strain|sample|accession|genome|otu|species)(?![a-z])/i;

/** The header is among these. */
const firstRows = 61;

function tableIn(core: Core, grid: CoreGrid, isData: boolean[] = []): Table {
  const found = core.tableInGrid(grid, Uint8Array.from(isData, Number));
  const packed = core.tableRows(found);
  const table = {
    columns: core.tableTitles(found),
    rows: unpackRows(packed),
    lines: [...packed.lines],
    notices: core.tableNotices(found),
  };
  hold(table, { core, columns: () => core.columnsOfRows(found) });
  return table;
}

export async function readGrid(content: TableContent): Promise<Grid> {
  const core = await createCore();
  const grid = await withGrid(core, content, (read) => read.clone());
  const all = once(() => guard(core, () => core.gridRows(grid, 2 ** 31 - 1)));
  const rows = once(() => unpackRows(all()));
  const lines = once(() => [...all().lines]);
  return {
    get rows(): string[][] {
      return rows();
    },
    get lines(): number[] {
      return lines();
    },
    table: (isData = (): boolean => false): Table =>
      guard(core, () =>
        tableIn(core, grid, unpackRows(core.gridRows(grid, firstRows)).map(isData)),
      ),
  };
}

/** Reads a table that has a header. */
export async function readTable(content: TableContent): Promise<Table> {
  const core = await createCore();
  return withGrid(core, content, (grid) => tableIn(core, grid));
}

/** Runs `calls` on the table in `core`, without a JS string for each cell. */
export function useTable<Result>(
  core: Core,
  content: TableContent,
  calls: (table: CoreTable) => Result,
): Promise<Result> {
  return withGrid(core, content, (grid) => {
    const table = core.tableInGrid(grid, new Uint8Array());
    try {
      return calls(table);
    } finally {
      table.delete();
    }
  });
}
