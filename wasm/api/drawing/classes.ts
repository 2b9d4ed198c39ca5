// Sorting tips into a few classes, so that a picture can colour them.
import { InputError } from "../errors.js";
import { type Metadata, numberColumn, textColumn } from "../formats/metadata.js";
import { columnValues as valuesOf } from "../formats/summaries.js";
import { isHeld } from "../table/handles.js";

export interface TipClasses {
  /** For each tip its class, or 255 for none. */
  classes: Uint8Array;
  /** For categories, their values. For ranges, each one's least number or date, ascending. */
  labels: string[] | number[];
  /** Whether the classes are ranges. */
  ordered: boolean;
  /** How many rarer categories got no class. */
  others: number;
}

const noClass = 255;
const probedValues = 20_000;

/** At most `most` classes of about equal size. NaN gets none. */
export function classesOfNumbers(values: Float64Array, most: number): TipClasses {
  // Rounding keeps values that differ only by arithmetic in one class.
  const rounded = (value: number): number => Math.fround(value);
  const known = Float64Array.from(values.filter(Number.isFinite), rounded);
  const stride = Math.ceil(known.length / probedValues);
  const probe = known.filter((_, at) => at % stride === 0).sort();
  const distinct = [...new Set(probe)];
  const quantiles = Array.from(
    { length: most },
    (_, at) => probe[Math.floor((at * probe.length) / most)] as number,
  );
  const labels = distinct.length <= most ? distinct : [...new Set(quantiles)];
  if (labels.length > 0) labels[0] = known.reduce((least, value) => Math.min(least, value));
  const classes = new Uint8Array(values.length).map((_, tip) => {
    const value = rounded(values[tip] as number);
    return Number.isFinite(value) ? labels.findLastIndex((least) => least <= value) : noClass;
  });
  return { classes, labels, ordered: true, others: 0 };
}

/** A column's values with their numbers of tips, the commonest first. Empty cells are left out. */
export function columnValues(
  metadata: Metadata,
  column: string,
  most = Number.POSITIVE_INFINITY,
  tips?: Int32Array,
): [string, number][] {
  if (isHeld(metadata)) return valuesOf(metadata, column, most, tips);
  const counts = new Map<string, number>();
  for (const cell of textColumn(metadata, column)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  counts.delete("");
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, most);
}

// Such dates sort as text. Nextstrain writes XX for an unknown month or day.
const isDate = (cell: string): boolean => /^\d{4}(-[\dX]{2}){0,2}$/.test(cell);

function classesOfDates(cells: string[], most: number): TipClasses {
  const dates = [...new Set(cells)].filter(isDate).sort();
  const rankOf = new Map(dates.map((date, rank) => [date, rank]));
  const ranks = Float64Array.from(cells, (cell) => rankOf.get(cell) ?? Number.NaN);
  const found = classesOfNumbers(ranks, most);
  return { ...found, labels: found.labels.map((rank) => dates[rank as number] as string) };
}

/** `ranges` ranges if the column holds over `most` numbers or dates, else its commonest values. */
export function classesOfColumn(
  metadata: Metadata,
  column: string,
  most: number,
  ranges = most,
): TipClasses {
  const values = columnValues(metadata, column);
  try {
    if (values.length > most && !values.some(([cell]) => /^\d{4}-/.test(cell)))
      return classesOfNumbers(numberColumn(metadata, column), ranges);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  if (
    values.length > most &&
    values.filter(([cell]) => isDate(cell)).length > 0.9 * values.length
  ) {
    return classesOfDates(textColumn(metadata, column), ranges);
  }
  const labels = values.slice(0, most).map(([value]) => value);
  const classOf = new Map(labels.map((value, at) => [value, at]));
  const classes = Uint8Array.from(
    textColumn(metadata, column),
    (cell) => classOf.get(cell) ?? noClass,
  );
  return { classes, labels, ordered: false, others: values.length - labels.length };
}
