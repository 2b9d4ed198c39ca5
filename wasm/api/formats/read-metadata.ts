// Joining a table's rows to a tree's tips.
import { InputError } from "../errors.js";
import { type Tree, tipNames } from "../tree.js";
import type { Content } from "./content.js";
import type { Metadata } from "./metadata.js";
import {
  describeUnmatched,
  distinctNames,
  isMatched,
  matchPacked,
  type PackedMatches,
  withSuggestions,
} from "./names.js";
import { type Grid, idHeader, readGrid, type Table, tableOf } from "./table.js";
import { counted, inQuotes, inQuotesWhole } from "./wording.js";

/** The tips that a column's cells name, by row. */
interface IdColumn extends PackedMatches {
  column: number;
  /** How many different tips' names it holds. */
  hits: number;
}

const probedCells = 200_000;

const cellsOf = (rows: readonly string[][], column: number): string[] =>
  rows.map((row) => row[column] ?? "");

const firstTipIn = (id: PackedMatches, row: number): number | undefined =>
  isMatched(id, row) ? id.tips[id.starts[row] as number] : undefined;

function matchColumn(tree: Tree, rows: readonly string[][], column: number): IdColumn {
  const matches = matchPacked(tree, cellsOf(rows, column));
  const isNamed = new Uint8Array(tree.tips);
  let hits = 0;
  for (let row = 0; row < rows.length; row += 1) {
    const tip = firstTipIn(matches, row);
    if (tip === undefined || isNamed[tip]) continue;
    isNamed[tip] = 1;
    hits += 1;
  }
  return { ...matches, column, hits };
}

/** The columns that name the most tips. A large table is first probed in evenly spaced rows. */
function bestColumns(tree: Tree, rows: readonly string[][]): IdColumn[] {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, column) => column);
  const stride = Math.ceil((rows.length * width) / probedCells);
  const probe = rows.filter((_, at) => at % stride === 0);
  const likely = columns.filter((column) => matchColumn(tree, probe, column).hits > 0);
  const matched = (likely.length > 0 ? likely : columns).map((at) => matchColumn(tree, rows, at));
  const most = matched.reduce((best, { hits }) => Math.max(best, hits), 0);
  return most === 0 ? [] : matched.filter(({ hits }) => hits === most);
}

/** Tips called 1, 2, 3 match row numbers and counts as well as they match their ids. */
function chooseColumn(tied: IdColumn[], { columns, rows }: Table): IdColumn {
  const titled = tied.filter(({ column }) => idHeader.test(columns[column] ?? ""));
  const [first, ...others] = (titled.length > 0 ? titled : tied) as [IdColumn, ...IdColumn[]];
  const rival = others.find((other) =>
    rows.some((_, row) => firstTipIn(other, row) !== firstTipIn(first, row)),
  );
  if (!rival) return first;
  const both = [first, rival].map(({ column }) => inQuotes(columns[column] ?? "")).join(" and ");
  throw new InputError(`The columns ${both} both match the tips. Call the right one "id".`);
}

/** The table in a grid, and its column of names if it has one. */
function findIds(tree: Tree, grid: Grid): { table: Table; id?: IdColumn } {
  const tied = bestColumns(tree, grid.rows);
  const table = tableOf(grid, (row) => tied.some((id) => isMatched(id, grid.rows.indexOf(row))));
  const above = grid.rows.length - table.rows.length;
  const inTable = tied.map((id) => ({ ...id, starts: id.starts.subarray(above) }));
  return { table, id: tied.length > 0 ? chooseColumn(inTable, table) : undefined };
}

/** The column that names the tips, with its title if it has one. */
export function findNames(tree: Tree, grid: Grid): string[] | undefined {
  const { table, id } = findIds(tree, grid);
  if (!id) return undefined;
  const title = table.columns[id.column]?.replace(/^column \d+$/, "") ?? "";
  return [title].concat(cellsOf(table.rows, id.column));
}

function joinRows(tree: Tree, { rows, lines }: Table, id: IdColumn): Int32Array {
  const { column, starts, tips } = id;
  const rowOfTip = new Int32Array(tree.tips).fill(-1);
  for (const [at, row] of rows.entries()) {
    const name = row[column] ?? "";
    for (let match = starts[at] as number; match < (starts[at + 1] as number); match += 1) {
      const tip = tips[match] as number;
      const earlier = rowOfTip[tip] as number;
      const other = earlier < 0 ? undefined : rows[earlier];
      if (other?.every((cell, index) => index === column || cell === row[index])) continue;
      if (other) {
        // The row with the tip's own spelling wins over one that differs in spaces.
        const [own] = distinctNames(tree, [tip]);
        if (other[column] === name || (own !== name && own !== other[column])) {
          throw new InputError(
            `${inQuotes(name)} appears twice (lines ${lines[earlier]} and ${lines[at]}) with different values.`,
          );
        }
        if (own !== name) continue;
      }
      rowOfTip[tip] = at;
    }
  }
  return rowOfTip;
}

function refuseUnrelated(tree: Tree, { rows }: Table): never {
  const example = describeUnmatched(withSuggestions(tree, rows[0]?.slice(0, 1) ?? []));
  throw new InputError(
    `No column holds the tree's tip names, such as ${inQuotesWhole(tipNames(tree, [0]).join())}. ` +
      (example ? `The first row starts with ${example}.` : "The table has only one line."),
  );
}

/** Reads a table with a row for each tip. The tips' names may be in any column. */
export async function readMetadata(tree: Tree, content: Content): Promise<Metadata> {
  const { table, id } = findIds(tree, await readGrid(content));
  if (!id) refuseUnrelated(tree, table);
  const rowOfTip = joinRows(tree, table, id);

  const strays = cellsOf(table.rows, id.column).filter((_, row) => !isMatched(id, row));
  const unmatched = withSuggestions(tree, [...new Set(strays)]);
  const notices = [...table.notices];
  if (strays.length > 0) {
    const count = counted(strays.length, "row matches", "rows match");
    notices.push(`${count} no tip: ${describeUnmatched(unmatched)}.`);
  }
  const bare = rowOfTip.filter((row) => row < 0).length;
  if (bare > 0) {
    const example = inQuotes(distinctNames(tree, [rowOfTip.indexOf(-1)]).join());
    notices.push(
      `${counted(bare, "tip has", "tips have")} no row in the table, such as ${example}.`,
    );
  }
  return { ...table, rowOfTip, notices, idColumn: table.columns[id.column], unmatched };
}
