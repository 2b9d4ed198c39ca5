// The request and the result that the page and the command line share.
import type { Facts } from "#engine";
import type { Metadata } from "../formats/metadata.js";
import type { SampleSettings } from "../generated/options.js";
import type { KernelName, Lengths, Method } from "./parts.js";

export * from "../generated/options.js";
export * from "./parts.js";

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
  /** The mean, over the tips that take part, of the distance to the nearest pick. */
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

/** The engine's declarations allow bytes wherever it gives a string. */
type WithStrings<Value> = [Value] extends [string | ArrayBuffer | ArrayBufferView]
  ? string
  : Value extends object
    ? { [Key in keyof Value]: WithStrings<Value[Key]> }
    : Value;

/** What is true of a run: see core/requests/facts.hpp. Counts of picks are of the first draw. */
export type RunFacts = WithStrings<Facts>;

export interface SampleResult<EachDraw extends Picks = Draw> {
  method: Method;
  /** The kernel of `logDet`, and of the paper's k-DPP. */
  kernel: Exclude<KernelName, "auto">;
  /** What distances were measured with. */
  lengths: Lengths;
  k: number;
  /** It made a difference only if `facts.usesSeed`. */
  seed: number;
  /** Where a Markov chain ran. */
  steps?: number;
  /** For `chain`. */
  strength?: number;
  /** For `balanced`. */
  balance?: number;
  /** For the optimisers, unless a pick gave way to a preferred tip. */
  optimality?: Optimality;
  facts: RunFacts;
  notices: string[];
  draws: EachDraw[];
}
