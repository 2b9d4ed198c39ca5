// Classes for a kernel's objects, from a table.
import { InputError } from "../errors.js";
import { type Metadata, textColumn } from "../formats/metadata.js";
import { looksNumeric } from "../formats/numbers.js";
import type { Table } from "../formats/table.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import { type Kernel, matchObjects, range, tipObjects } from "./kernel.js";
import { aText, checkedOptions } from "./options.js";

export interface Labels {
  /** In alphabetical order, or with the `positive` class first. */
  classes: string[];
  /** For each object, its place in `classes`, or -1 where it has no class. */
  codes: Int32Array;
  notices?: string[];
}

export interface LabelOptions {
  /** Default for a plain table: its second column. */
  column?: string;
  /** Sets this class against all others. An object may then have several rows. */
  positive?: string;
}

export const isBlank = (cell: string): boolean => /^(|NA|NaN|#?N\/A|\?|-)$/.test(cell);

/** A column of mostly numbers is a measurement, so that a typing error in it is reported. */
export function isMeasurement(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return 2 * filled.filter(looksNumeric).length > filled.length;
}

export interface ColumnSummary {
  name: string;
  measurement: boolean;
  /** How many different values it has, and the commonest of them. */
  distinct: number;
  commonest: string[];
}

const mostValuesListed = 500;

/** The columns that could be traits or labels: all but the one of names. */
export function summarizeColumns(table: Table | Metadata): ColumnSummary[] {
  const idColumn = "rowOfTip" in table ? table.idColumn : table.columns[0];
  return table.columns.flatMap((name, column) => {
    if (name === idColumn) return [];
    const counts = new Map<string, number>();
    for (const { [column]: cell = "" } of table.rows) {
      if (!isBlank(cell)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
    const byCount = [...counts].sort(([, one], [, other]) => other - one);
    const commonest = byCount.slice(0, mostValuesListed).map(([value]) => value);
    return [{ name, measurement: isMeasurement(commonest), distinct: counts.size, commonest }];
  });
}

/** Labels from one value for each object; an empty value is no class. */
export function numberClasses(values: readonly string[]): Labels {
  const classes = [...new Set(values)].filter((value) => value !== "").sort();
  const codeOf = new Map(classes.map((name, code) => [name, code]));
  return { classes, codes: Int32Array.from(values, (value) => codeOf.get(value) ?? -1) };
}

/** Cells of the column, and the object of each. */
function cellsOf(
  kernel: Kernel,
  table: Table | Metadata,
  column: string,
): { cells: string[]; objects: Int32Array } {
  if (!("rowOfTip" in table)) {
    const names = table.rows.map((row) => row[0] ?? "");
    const cells = textColumn({ ...table, rowOfTip: range(names.length) }, column);
    return { cells, objects: matchObjects(kernel, names) };
  }
  const held = tipObjects(kernel);
  if (!held) throw new InputError(`Metadata describes tips, and these are ${kernel.objects}.`);
  const cells = textColumn(table, column);
  return {
    cells: held.tips ? Array.from(held.tips, (tip) => cells[tip] as string) : cells,
    objects: range(kernel.size),
  };
}

function strayNotices(kernel: Kernel, { rows }: Table | Metadata, objects: Int32Array): string[] {
  const strays = objects.filter((object) => object < 0).length;
  if (strays === 0) return [];
  const example = inQuotes(rows[objects.indexOf(-1)]?.[0] ?? "");
  const fault = `none of the ${kernel.objects} in the first column, such as ${example}.`;
  if (strays === objects.length) throw new InputError(`The labels name ${fault}`);
  return [`${counted(strays, "row of labels names", "rows of labels name")} ${fault}`];
}

/** From the tips' metadata, or from a table whose first column names the objects. */
export function labelsOf(
  kernel: Kernel,
  table: Table | Metadata,
  options: LabelOptions = {},
): Labels {
  const { column = table.columns[1], positive } = checkedOptions(
    { column: aText, positive: aText },
    options,
  );
  if (column === undefined)
    throw new InputError("The labels need a column of names and one of classes.");
  const { cells, objects } = cellsOf(kernel, table, column);
  const notices = [...table.notices, ...strayNotices(kernel, table, objects)];
  const blanks = new Set(cells.filter((cell) => cell !== "" && isBlank(cell)));
  if (blanks.size > 0) notices.push(`${listed([...blanks].map(inQuotes))} is read as no class.`);

  const values = new Array<string>(kernel.size).fill("");
  for (const [row, cell] of cells.entries()) {
    const object = objects[row] as number;
    const earlier = values[object];
    if (earlier === undefined || isBlank(cell) || earlier === positive) continue;
    if (positive === undefined && earlier !== "" && earlier !== cell) {
      throw new InputError(
        `${inQuotes(table.rows[row]?.[0] ?? "")} is both ${inQuotes(earlier)} and ${inQuotes(cell)}. Choose one class to set against the others.`,
      );
    }
    values[object] = cell;
  }
  const { classes, codes } = numberClasses(values);
  if (positive === undefined) return { classes, codes, notices };
  const chosen = classes.indexOf(positive);
  if (chosen < 0) {
    const known = listed(classes.map(inQuotes), 10);
    throw new InputError(`There is no class ${inQuotes(positive)}. The classes are ${known}.`);
  }
  return {
    classes: [positive, `not ${positive}`],
    codes: codes.map((code) => (code < 0 ? code : Number(code !== chosen))),
    notices,
  };
}
