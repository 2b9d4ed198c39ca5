import { InputError } from "../errors.js";
import { pickSeed } from "../seed.js";
import { type Kernel, objectNames, withKernel } from "./kernel.js";

export interface DiverseResult {
  /** Ascending. */
  indices: Int32Array;
  names: string[];
  seed: number;
  notices: string[];
}

/** An exact k-DPP draw of the kernel's objects. */
export function diverse(
  kernel: Kernel,
  { k, seed = pickSeed() }: { k: number; seed?: number },
): DiverseResult {
  if (kernel.name === "unrooted") {
    throw new InputError("No matrix gives the unrooted k-DPP. To draw tips, use sample.");
  }
  const indices = withKernel(kernel, (core, handle) => core.diverseObjects(handle, k, seed));
  return { indices, names: objectNames(kernel, indices), seed, notices: [...kernel.notices] };
}
