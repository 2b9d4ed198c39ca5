import type { Svm } from "#engine";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { pickSeed } from "../seed.js";
import { type Kernel, withKernel } from "./kernel.js";
import { type Labels, numberClasses } from "./labels.js";

export interface SvmOptions {
  /** The C of the SVM, on the kernel scaled to variance 1. Default: 10. */
  cost?: number;
  /** Gives each class the same total cost, however few its members. */
  balanced?: boolean;
  /** Default: 5. */
  folds?: number;
  /** Decides the folds. Default: one is picked, and reported in the result. */
  seed?: number;
}

export interface SvmResult extends Svm {
  classes: string[];
  /** For each object its given class, as a place in `classes`, or -1. `predicted` is alike. */
  given: Int32Array;
  seed: number;
  notices: string[];
}

/**
 * Predicts a class for every object. One with a label is predicted by the fold that left it out.
 * `labels` come from `labelsOf`, or are a class for each object, empty where it has none.
 */
export function svm(
  kernel: Kernel,
  labels: Labels | readonly string[],
  { cost = 10, balanced = false, folds = 5, seed = pickSeed() }: SvmOptions = {},
  onProgress: OnProgress = ignoreProgress,
): SvmResult {
  const { classes, codes, notices = [] } = "codes" in labels ? labels : numberClasses(labels);
  if (codes.length !== kernel.size) {
    throw new InputError(`There are ${codes.length} labels for ${kernel.size} ${kernel.objects}.`);
  }
  const found = withKernel(kernel, (core, handle) =>
    core.kernelSvm(handle, codes, cost, balanced, folds, seed, onProgress),
  );
  return {
    ...found,
    classes,
    given: codes,
    seed,
    notices: [...new Set([...kernel.notices, ...notices])],
  };
}
