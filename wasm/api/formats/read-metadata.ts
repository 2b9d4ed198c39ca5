// Joining a table's rows to a tree's tips.
import { InputError } from "../errors.js";
import { type Tree, tipNames } from "../tree.js";
import type { Content } from "./content.js";
import type { Metadata } from "./metadata.js";
import { describeUnmatched, distinctNames, matchEachName, withSuggestions } from "./names.js";
import { idHeader, readGrid, type Table, tableOf } from "./table.js";
import { counted, inQuotes } from "./wording.js";

interface IdColumn {
  column: number;
  /** The tips of each name in the column. */
  tipsOf: Map<string, Int32Array>;
  /** How many of the names match. */
  hits: number;
}

const probedCells = 200_000;

function matchColumn(tree: Tree, rows: readonly string[][], column: number): IdColumn {
  const names = [...new Set(rows.map((row) => row[column] ?? ""))];
  const tipsOf = new Map<string, Int32Array>();
  for (const [at, tips] of matchEachName(tree, names).entries()) {
    if (tips.length > 0) tipsOf.set(names[at] as string, tips);
  }
  return { column, tipsOf, hits: tipsOf.size };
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
  const tipIn = (row: string[], { column, tipsOf }: IdColumn): number | undefined =>
    tipsOf.get(row[column] ?? "")?.[0];
  const rival = others.find((other) => rows.some((row) => tipIn(row, other) !== tipIn(row, first)));
  if (!rival) return first;
  const both = [first, rival].map(({ column }) => inQuotes(columns[column] ?? "")).join(" and ");
  throw new InputError(`The columns ${both} both match the tips. Call the right one "id".`);
}

function joinRows(tree: Tree, { rows, lines }: Table, { column, tipsOf }: IdColumn): Int32Array {
  const rowOfTip = new Int32Array(tree.tips).fill(-1);
  for (const [at, row] of rows.entries()) {
    const name = row[column] ?? "";
    for (const tip of tipsOf.get(name) ?? []) {
      const earlier = rowOfTip[tip] as number;
      const other = rows[earlier];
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
    `No column holds the tree's tip names, such as ${inQuotes(tipNames(tree, [0]).join())}. ` +
      (example ? `The first row starts with ${example}.` : "The table has only one line."),
  );
}

/** Reads a table with a row for each tip. The tips' names may be in any column. */
export async function readMetadata(tree: Tree, content: Content): Promise<Metadata> {
  const grid = await readGrid(content);
  const tied = bestColumns(tree, grid.rows);
  const table = tableOf(grid, (row) => tied.some((id) => id.tipsOf.has(row[id.column] ?? "")));
  if (tied.length === 0) refuseUnrelated(tree, table);
  const id = chooseColumn(tied, table);
  const rowOfTip = joinRows(tree, table, id);

  const names = table.rows.map((row) => row[id.column] ?? "");
  const strays = names.filter((name) => !id.tipsOf.has(name));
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
