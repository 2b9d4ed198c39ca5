import { InputError } from "../errors.js";
import { findObject, type Kernel, objectNames, range, withKernel } from "./kernel.js";

/** The kernel's whole matrix, row after row. */
export function gram(kernel: Kernel): Float64Array {
  return withKernel(kernel, (core, handle) => core.kernelMatrix(handle, false));
}

/** The distance between every two objects, row after row. */
export function distanceMatrix(kernel: Kernel): Float64Array {
  return withKernel(kernel, (core, handle) => core.kernelMatrix(handle, true));
}

/** Each object's distance to one of them, given by name or number, or else to the centre of mass. */
export function distancesTo(kernel: Kernel, object?: string | number): Float64Array {
  const index = object === undefined ? undefined : findObject(kernel, object);
  return withKernel(kernel, (core, handle) =>
    index === undefined ? core.distancesToCentre(handle) : core.distancesFrom(handle, index),
  );
}

export interface Ranking {
  indices: Int32Array;
  names: string[];
  distances: Float64Array;
}

export interface NearestOptions {
  /** An object, which is itself left out. Default: the centre of mass. */
  to?: string | number;
  /** Default: all. */
  count?: number;
  /** Starts from the other end, where the outliers are. */
  farthest?: boolean;
}

/** Objects in order of distance. */
export function nearest(kernel: Kernel, { to, count, farthest }: NearestOptions = {}): Ranking {
  if (count !== undefined && !(Number.isInteger(count) && count > 0)) {
    throw new InputError(`The count must be a whole number of at least 1, not ${count}.`);
  }
  const own = to === undefined ? undefined : findObject(kernel, to);
  const all = distancesTo(kernel, own);
  const distanceOf = (index: number): number => all[index] as number;
  const indices = range(kernel.size)
    .filter((index) => index !== own)
    .sort((one, other) => (farthest ? -1 : 1) * (distanceOf(one) - distanceOf(other)))
    .slice(0, count);
  return {
    indices,
    names: objectNames(kernel, indices),
    distances: Float64Array.from(indices, distanceOf),
  };
}
