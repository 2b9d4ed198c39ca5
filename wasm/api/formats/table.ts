// Tables that are not joined to a tree.
import type { Table as CoreTable } from "#engine";
import { type Core, createCore } from "../engine.js";
import { type TableContent, unpackRows, withGrid } from "../table/grid.js";
import { hold } from "../table/handles.js";

export interface Table {
  /** Distinct and not empty: a column without a name is called "column 1" and so on. */
  columns: string[];
  /** Cells as text, without the spaces around them. Every row is as long as `columns`. */
  rows: string[][];
  /** For each row, its line in the file, from 1. */
  lines: number[];
  notices: string[];
}

/** A file's rows that are not blank, with none taken for a header. */
export async function readGrid(content: TableContent): Promise<Pick<Table, "rows" | "lines">> {
  const core = await createCore();
  const packed = await withGrid(core, content, (grid) => core.gridRows(grid, 2 ** 31 - 1));
  return { rows: unpackRows(packed), lines: [...packed.lines] };
}

/** Reads a table that has a header. */
export async function readTable(content: TableContent): Promise<Table> {
  const core = await createCore();
  return withGrid(core, content, (grid) => {
    const found = core.tableInGrid(grid);
    const packed = core.tableRows(found);
    const table = {
      columns: core.tableTitles(found),
      rows: unpackRows(packed),
      lines: [...packed.lines],
      notices: core.tableNotices(found),
    };
    hold(table, { core, columns: () => core.columnsOfRows(found) });
    return table;
  });
}

/** Runs `calls` on the table in `core`, without a JS string for each cell. */
export function useTable<Result>(
  core: Core,
  content: TableContent,
  calls: (table: CoreTable) => Result,
): Promise<Result> {
  return withGrid(core, content, (grid) => {
    const table = core.tableInGrid(grid);
    try {
      return calls(table);
    } finally {
      table.delete();
    }
  });
}
