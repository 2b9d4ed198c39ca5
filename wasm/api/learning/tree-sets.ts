import * as v from "valibot";
import type { TreeSet } from "#engine";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { type Content, utf8Bytes } from "../formats/content.js";
import { treeFeatures } from "./choices.js";
import {
  checkObjects,
  createKernel,
  type Kernel,
  type ObjectIndices,
  withKernel,
} from "./kernel.js";
import { aNumber, checkedOptions } from "./options.js";
import { type GaussianOptions, gaussianOptions, gaussianSettings } from "./traits.js";

export interface TreeSetOptions extends GaussianOptions {
  /** What is compared. Default: `splits`. */
  features?: (typeof treeFeatures)[number];
  /** How many trees to drop from the start, or which share of them if below 1. Default: 0. */
  burnin?: number;
  /** Keeps one tree in this many. Default: 1. */
  every?: number;
  /** For `path` and `kendall-colijn`: from 0, which counts edges, to 1, which adds lengths. */
  lambda?: number;
  /** For `nni`: the t of exp(-tL). Default: 1. */
  time?: number;
}

const accepted = {
  ...gaussianOptions,
  features: v.optional(v.picklist(treeFeatures)),
  burnin: aNumber,
  every: aNumber,
  lambda: aNumber,
  time: aNumber,
};

const treeSets = new WeakMap<Kernel, TreeSet>();

/** A kernel on the trees of one file. They are called tree_1, tree_2 and so on, by their place. */
export async function treeSetKernel(
  content: Content,
  options: TreeSetOptions = {},
  onProgress: OnProgress = ignoreProgress,
): Promise<Kernel> {
  const {
    features = "splits",
    burnin = 0,
    every = 1,
    lambda = 0,
    time = 1,
  } = checkedOptions(accepted, options);
  if (lambda !== 0 && features !== "path" && features !== "kendall-colijn") {
    throw new InputError("Lambda applies only to the path and kendall-colijn features.");
  }
  if (time !== 1 && features !== "nni") throw new InputError("A time applies only to nni.");
  const settings = { features, lambda, time, ...gaussianSettings(options) };
  const bytes = await utf8Bytes(content);
  let trees!: TreeSet;
  const kernel = await createKernel("trees", (core) => {
    trees = core.readTreeSet(bytes, burnin, every);
    return {
      handle: core.kernelOnTrees(trees, settings, onProgress),
      objects: Array.from(core.treeSetNumbers(trees), (number) => `tree_${number}`),
      notices: core.treeSetNotices(trees),
    };
  });
  treeSets.set(kernel, trees);
  return kernel;
}

/** Some of the kernel's trees in Newick, one a line. */
export function treesNewick(kernel: Kernel, indices: ObjectIndices): Uint8Array {
  const trees = treeSets.get(kernel);
  if (!trees) throw new TypeError("Expected a kernel from `await treeSetKernel(...)`.");
  return withKernel(kernel, (core) => core.newickOfTrees(trees, checkObjects(kernel, indices)));
}
