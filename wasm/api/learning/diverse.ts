import * as v from "valibot";
import { InputError } from "../errors.js";
import { counted } from "../formats/wording.js";
import { pickSeed } from "../seed.js";
import { type Kernel, objectNames, withKernel } from "./kernel.js";
import { aNumber, checkedOptions } from "./options.js";

export interface DiverseResult {
  /** Ascending. The kernel tells each from the others, so there may be fewer than k. */
  indices: Int32Array;
  names: string[];
  /** For each, the share of all the objects to which it is the nearest. */
  shares: Float64Array;
  seed: number;
  notices: string[];
}

/** A k-DPP draw of the kernel's objects. Of trees, it holds the most central of each island. */
export function diverse(kernel: Kernel, options: { k: number; seed?: number }): DiverseResult {
  const { k, seed = pickSeed() } = checkedOptions({ k: v.number(), seed: aNumber }, options);
  if (kernel.name === "unrooted") {
    throw new InputError("No matrix gives the unrooted k-DPP. To draw tips, use sample.");
  }
  const { indices, shares, distinct } = withKernel(kernel, (core, handle) =>
    core.diverseObjects(handle, k, seed, kernel.objects === "trees"),
  );
  const notices = [...kernel.notices];
  if (distinct < k) {
    const few = counted(distinct, `distinct ${kernel.objects.slice(0, -1)}`);
    notices.push(`This kernel finds only ${few}, so there are fewer than ${k} to give.`);
  }
  return { indices, names: objectNames(kernel, indices), shares, seed, notices };
}
