import type { Trait } from "#engine";
import { InputError } from "../errors.js";
import { type Metadata, numberColumn, textColumn } from "../formats/metadata.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import { allTips, type Tree } from "../tree.js";
import { createKernel, type Kernel } from "./kernel.js";
import { isBlank, isMeasurement, numberClasses } from "./labels.js";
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

function readTrait(metadata: Metadata, column: string): Trait {
  const cells = textColumn(metadata, column).map((cell) => (isBlank(cell) ? "" : cell));
  if (isMeasurement(cells)) {
    return { values: numberColumn(metadata, column), isClass: false };
  }
  const { codes } = numberClasses(cells);
  return {
    values: Float64Array.from(codes, (code) => (code < 0 ? Number.NaN : code)),
    isClass: true,
  };
}

/** A kernel on the tips that have a value in each of `columns`. Every column counts equally. */
export async function traitKernel(
  tree: Tree,
  metadata: Metadata,
  columns: readonly string[],
  options: GaussianOptions = {},
): Promise<Kernel> {
  if (columns.length === 0) throw new InputError("Choose at least one column as a trait.");
  const traits = columns.map((column) => readTrait(metadata, column));
  const tips = allTips(tree).filter((tip) =>
    traits.every(({ values }) => !Number.isNaN(values[tip])),
  );
  const named = listed(columns.map(inQuotes));
  if (tips.length < 2) throw new InputError(`Fewer than 2 tips have a value for ${named}.`);
  const notices = [...metadata.notices];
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
