// The request and the result that the page and the command line share.
import type { Metadata } from "../formats/metadata.js";

export const methods = [
  "spread",
  "exact",
  "chain",
  "proportional",
  "uniform",
  "max-det",
  "max-pd",
  "balanced",
  "medoids",
  "cover",
] as const;
export type Method = (typeof methods)[number];

export const kernels = [
  "auto",
  "ancestors",
  "normalized",
  "lengths",
  "unrooted",
  "commute",
  "diffusion",
] as const;
export type KernelName = (typeof kernels)[number];

/** The tips that any of the parts name. */
export interface TipChoice {
  names?: string[];
  /** A regular expression, found anywhere in a tip's name. */
  pattern?: string;
  /** Tips that have this value in this metadata column. */
  where?: { column: string; value: string }[];
  /** Whole clades or single tips: by label, or by node number in preorder. */
  clades?: (string | number)[];
}

export interface Quota {
  min?: number;
  max?: number;
}

/** Everything that decides a sample. Plain data, so that it can be saved. */
export interface SampleSettings {
  /** How many tips, kept ones included. `cover` finds its own. */
  k?: number;
  /** Default: `exact`, or `chain` where there is a strength other than 1 or a quota. */
  method?: Method;
  /** Default: `auto`, which is `unrooted` for a tree with usable lengths, else `ancestors`. */
  kernel?: KernelName;
  /** A whole number from 0. Default: one is picked, and reported in the result. */
  seed?: number;
  /** How many independent samples. Default: 1. */
  draws?: number;
  /** Lazy steps of the chain, about half of them proposals. Default: enough to mix. */
  steps?: number;
  /** The chain samples det^strength. Default: 1, the k-DPP. */
  strength?: number;
  /** For `medoids` and `cover`: a tip this near to a pick costs nothing. */
  radius?: number;
  /** For `medoids`: a tip beyond the radius costs its weight, however far it is. */
  binary?: boolean;
  lengths?: "given" | "even" | "unit";
  balance?: number;
  keep?: TipChoice;
  exclude?: TipChoice;
  /** Leaves excluded tips out of the scores too. */
  ignoreExcluded?: boolean;
  /** The metadata column that holds the tips' weights. */
  weight?: string;
  /** The metadata column whose values are the groups. */
  groupBy?: string;
  /** Clades as the groups, instead of a column. */
  groupClades?: (string | number)[];
  minPerGroup?: number;
  maxPerGroup?: number;
  /** Overrides for single groups, by name. */
  quotas?: Record<string, Quota>;
}

export interface SampleRequest extends SampleSettings {
  /** From `readMetadata`. Default: the tree file's own annotations. */
  metadata?: Metadata;
  /** The number of the first draw, from 0: lets several workers share one run. */
  firstDraw?: number;
}

export interface Scores {
  /** The natural log of the kernel's determinant on the set; null where the determinant is 0. */
  logDet: number | null;
  /** The length of the smallest subtree that joins the tips. */
  pd: number;
  /** `pd` extended to the root. */
  rootedPd: number;
  /** The mean, over all tips, of the distance to the nearest pick. */
  meanDistance: number;
}

export interface Picks {
  /** Names, in file order. */
  tips: string[];
  /** The same tips by their place in the file, from 0. */
  indices: Int32Array;
}

export interface Draw extends Picks, Scores {}

/** What an optimising method can prove about its answer. */
export interface Optimality {
  /** The value that the method maximises or minimises. */
  objective: number;
  /** No set does better than this. Equal to `objective` where `exact` is true. */
  bound: number;
  exact: boolean;
}

export interface SampleResult<EachDraw extends Picks = Draw> {
  method: Method;
  kernel: Exclude<KernelName, "auto">;
  k: number;
  seed: number;
  /** For `chain`. */
  steps?: number;
  strength?: number;
  /** For `max-pd`, `medoids` and `cover`. */
  optimality?: Optimality;
  notices: string[];
  draws: EachDraw[];
}
