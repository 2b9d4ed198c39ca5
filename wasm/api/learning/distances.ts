import * as v from "valibot";
import { InputError } from "../errors.js";
import { type Kernel, objectNames, range, withKernel } from "./kernel.js";
import { aFlag, aNumber, anObject, checkedOptions } from "./options.js";
import { findObject } from "./search.js";

/** The kernel's whole matrix, row after row. */
export function gram(kernel: Kernel): Float64Array {
  return withKernel(kernel, (core, handle) => core.kernelMatrix(handle, false));
}

/** The kernel's distance between every two objects, row after row. */
export function distanceMatrix(kernel: Kernel): Float64Array {
  return withKernel(kernel, (core, handle) => core.kernelMatrix(handle, true));
}

/** The kernel's distance from each object to one, by name or number, or else to their centre. */
export function distancesTo(kernel: Kernel, object?: string | number): Float64Array {
  const index = object === undefined ? undefined : findObject(kernel, object);
  return withKernel(kernel, (core, handle) =>
    index === undefined ? core.distancesToCentre(handle) : core.distancesFrom(handle, index),
  );
}

export interface Ranking {
  /** The full name of the object that the others are ranked by. Absent for the centre. */
  to?: string;
  /** What `distances` holds. A kernel's distance is no length on the tree. */
  measure: "path length" | "branches" | "kernel distance";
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

/** Under these kernels of a tree, the squared distance between two tips is the path between them. */
const pathKernels = ["lengths", "unrooted", "ancestors", "commute"];

function measureFrom(kernel: Kernel, object?: number): [Ranking["measure"], Float64Array] {
  if (object === undefined || !pathKernels.includes(kernel.name)) {
    return ["kernel distance", distancesTo(kernel, object)];
  }
  const paths = withKernel(kernel, (core, handle) => core.pathsFrom(handle, object));
  return [["lengths", "unrooted"].includes(kernel.name) ? "path length" : "branches", paths];
}

/** Objects in order of distance. */
export function nearest(kernel: Kernel, options: NearestOptions = {}): Ranking {
  const accepted = { to: v.optional(anObject), count: aNumber, farthest: aFlag };
  const { to, count, farthest } = checkedOptions(accepted, options);
  if (count !== undefined && !(Number.isInteger(count) && count > 0)) {
    throw new InputError(`The count must be a whole number of at least 1, not ${count}.`);
  }
  const own = to === undefined ? undefined : findObject(kernel, to);
  const [measure, all] = measureFrom(kernel, own);
  const distanceOf = (index: number): number => all[index] as number;
  const indices = range(kernel.size)
    .filter((index) => index !== own)
    .sort((one, other) => (farthest ? -1 : 1) * (distanceOf(one) - distanceOf(other)))
    .slice(0, count);
  return {
    ...(own !== undefined && { to: objectNames(kernel, [own])[0] }),
    measure,
    indices,
    names: objectNames(kernel, indices),
    distances: Float64Array.from(indices, distanceOf),
  };
}
