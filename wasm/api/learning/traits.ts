import * as v from "valibot";
import type { Trait } from "#engine";
import { checked } from "../checked.js";
import { InputError } from "../errors.js";
import {
  classColumn,
  columnNotices,
  columnType,
  type Metadata,
  numberColumn,
  tableOf,
} from "../formats/metadata.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import { allTips, type Tree } from "../tree.js";
import { classNotices } from "./classes.js";
import { createKernel, type Kernel } from "./kernel.js";
import { aFlag, aNumber, checkedOptions } from "./options.js";

export interface GaussianOptions {
  /** Uses exp(-d² / 2σ²) of the distances d, instead of the dot product. */
  gaussian?: boolean;
  /** Implies `gaussian`. Default: such that 2σ² is the mean of d². */
  sigma?: number;
}

export const gaussianOptions = { gaussian: aFlag, sigma: aNumber };

export function gaussianSettings({ gaussian, sigma }: GaussianOptions): {
  gaussian: boolean;
  sigma: number | undefined;
} {
  return { gaussian: Boolean(gaussian) || sigma !== undefined, sigma };
}

function readTrait(metadata: Metadata, column: string): Trait & { notices: string[] } {
  const type = columnType(metadata, column);
  if (type === "number" || type === "date") {
    const values = numberColumn(metadata, column);
    const reading = `${inQuotes(column)} is read as ${type}s.`;
    return { values, isClass: false, notices: [reading, ...columnNotices(metadata, column)] };
  }
  const read = classColumn(metadata, column);
  const filled = read.classOfTip.filter((code) => code >= 0).length;
  const classes = counted(read.names.length, "class", "classes");
  const examples = listed(read.names.map(inQuotes), 3);
  if (type === "text" || (filled > 1 && read.names.length === filled)) {
    throw new InputError(
      `${inQuotes(column)} holds neither numbers nor dates, and has ${classes} for ${counted(filled, "tip")}: ${examples}. A trait needs classes that tips share.`,
      "distinct-classes",
      { column },
    );
  }
  const reading = `${inQuotes(column)} is read as ${classes}: ${examples}.`;
  return {
    values: Float64Array.from(read.classOfTip, (code) => (code < 0 ? Number.NaN : code)),
    isClass: true,
    notices: [reading, ...classNotices(metadata, column, read)],
  };
}

/** A kernel on the tips that have a value in each of `columns`. Every column counts equally. */
export async function traitKernel(
  tree: Tree,
  metadata: Metadata,
  columns: readonly string[],
  options: GaussianOptions = {},
): Promise<Kernel> {
  checked(v.array(v.string()), columns, "The columns");
  // This refuses the metadata of another tree.
  tableOf(tree, metadata);
  if (columns.length === 0) throw new InputError("Choose at least one column as a trait.");
  const traits = columns.map((column) => readTrait(metadata, column));
  const tips = allTips(tree).filter((tip) =>
    traits.every(({ values }) => !Number.isNaN(values[tip])),
  );
  const named = listed(columns.map(inQuotes));
  if (tips.length < 2) throw new InputError(`Fewer than 2 tips have a value for ${named}.`);
  const notices = [...metadata.notices, ...traits.flatMap((trait) => trait.notices)];
  if (tips.length < tree.tips) {
    notices.push(
      `Left out: ${counted(tree.tips - tips.length, "tip")} with no value for ${named}.`,
    );
  }
  const complete = traits.map(({ values, isClass }) => ({
    values: Float64Array.from(tips, (tip) => values[tip] as number),
    isClass,
  }));
  const { gaussian, sigma } = gaussianSettings(checkedOptions(gaussianOptions, options));
  return createKernel("tips", (core) => ({
    handle: core.kernelOnTraits(complete, gaussian, sigma),
    objects: { tree, tips },
    notices,
  }));
}
