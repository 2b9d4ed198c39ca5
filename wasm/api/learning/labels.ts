// Classes for a kernel's objects, from a table.
import { InputError } from "../errors.js";
import { type ColumnSource, classColumn, type Metadata, tableOf } from "../formats/metadata.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import { classNotices } from "./classes.js";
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

/** Labels from one value for each object; an empty value is no class. */
export function numberClasses(values: readonly string[]): Labels {
  const classes = [...new Set(values)].filter((value) => value !== "").sort();
  const codeOf = new Map(classes.map((name, code) => [name, code]));
  return { classes, codes: Int32Array.from(values, (value) => codeOf.get(value) ?? -1) };
}

/** For each tip, its object or -1. */
function objectsOfTips(kernel: Kernel, metadata: Metadata): Int32Array {
  const held = tipObjects(kernel);
  if (!held) throw new InputError(`Metadata describes tips, and these are ${kernel.objects}.`);
  // This refuses the metadata of another tree.
  tableOf(held.tree, metadata);
  const objects = new Int32Array(held.tree.tips).fill(-1);
  for (const [object, tip] of (held.tips ?? range(kernel.size)).entries()) objects[tip] = object;
  return objects;
}

function strayNotices(kernel: Kernel, rowNames: string[], objects: Int32Array): string[] {
  const strays = objects.filter((object) => object < 0).length;
  if (strays === 0) return [];
  const example = inQuotes(rowNames[objects.indexOf(-1)] ?? "");
  const fault = `none of the ${kernel.objects} in the first column, such as ${example}.`;
  if (strays === objects.length) throw new InputError(`The labels name ${fault}`);
  return [`${counted(strays, "row of labels names", "rows of labels name")} ${fault}`];
}

/** From the tips' metadata, or from a table whose first column names the objects. */
export function labelsOf(kernel: Kernel, table: ColumnSource, options: LabelOptions = {}): Labels {
  const { column = table.columns[1], positive } = checkedOptions(
    { column: aText, positive: aText },
    options,
  );
  if (column === undefined)
    throw new InputError("The labels need a column of names and one of classes.");
  const rowNames = "tips" in table ? undefined : table.rows.map(([name = ""]) => name);
  const objects = rowNames
    ? matchObjects(kernel, rowNames)
    : objectsOfTips(kernel, table as Metadata);
  const read = classColumn(table, column);
  const notices = [
    ...table.notices,
    ...(rowNames ? strayNotices(kernel, rowNames, objects) : []),
    ...classNotices(table, column, read),
  ];

  const values = new Array<string>(kernel.size).fill("");
  for (const [row, code] of read.classOfTip.entries()) {
    const cell = read.names[code];
    const object = objects[row] as number;
    const earlier = values[object];
    if (earlier === undefined || cell === undefined || earlier === positive) continue;
    if (positive === undefined && earlier !== "" && earlier !== cell) {
      throw new InputError(
        `${inQuotes(rowNames?.[row] ?? "")} is both ${inQuotes(earlier)} and ${inQuotes(cell)}. Choose one class to set against the others.`,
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
