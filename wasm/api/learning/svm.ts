import type { Svm } from "#engine";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { counted } from "../formats/wording.js";
import { pickSeed } from "../seed.js";
import { type Kernel, withKernel } from "./kernel.js";
import { type Labels, numberClasses } from "./labels.js";
import { aFlag, aNumber, checkedOptions } from "./options.js";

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
  /**
   * Under a tree's own kernel: the tips without a label that lie farther from every label than 19
   * in 20 labelled tips do. `accuracy` says nothing of them.
   */
  far?: Int32Array;
  seed: number;
  notices: string[];
}

const level = 0.05;

function cautions({ accuracy, baseline, pValue }: Svm, far: Int32Array): string[] {
  const found: string[] = [];
  if (accuracy <= baseline) {
    found.push("The predictions are right no more often than guessing the commonest class.");
  } else if (pValue > level) {
    found.push(
      `The lead over guessing the commonest class is within noise (p = ${pValue.toFixed(2)}).`,
    );
  }
  if (far.length > 0) {
    const tips = counted(far.length, "predicted tip lies", "predicted tips lie");
    found.push(`${tips} far from every label, where cross-validation says little.`);
  }
  return found;
}

/**
 * Predicts a class for every object. One with a label is predicted by the fold that left it out.
 * `labels` come from `labelsOf`, or are a class for each object, empty where it has none.
 */
export function svm(
  kernel: Kernel,
  labels: Labels | readonly string[],
  options: SvmOptions = {},
  onProgress: OnProgress = ignoreProgress,
): SvmResult {
  const accepted = { cost: aNumber, balanced: aFlag, folds: aNumber, seed: aNumber };
  const {
    cost = 10,
    balanced = false,
    folds = 5,
    seed = pickSeed(),
  } = checkedOptions(accepted, options);
  const { classes, codes, notices = [] } = "codes" in labels ? labels : numberClasses(labels);
  if (codes.length !== kernel.size) {
    throw new InputError(`There are ${codes.length} labels for ${kernel.size} ${kernel.objects}.`);
  }
  const found = withKernel(kernel, (core, handle) =>
    core.kernelSvm(handle, codes, cost, balanced, folds, seed, onProgress),
  );
  const far = withKernel(kernel, (core, handle) => core.farFromLabels(handle, codes));
  return {
    ...found,
    ...(found.cladeAccuracy !== undefined && { far }),
    classes,
    given: codes,
    seed,
    notices: [...new Set([...kernel.notices, ...notices, ...cautions(found, far)])],
  };
}
