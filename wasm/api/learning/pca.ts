import type { Components } from "#engine";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { type Kernel, withKernel } from "./kernel.js";
import { aNumber, checkedOptions } from "./options.js";

export interface PcaResult {
  /** Of the centred kernel matrix, largest first. */
  eigenvalues: Float64Array;
  /** Each eigenvalue's share of the sum of all of them. */
  explained: Float64Array;
  /** For each component, every object's score. */
  axes: Float64Array[];
  notices: string[];
}

export function convergenceNotices(...results: Components[]): string[] {
  if (results.every(({ converged }) => converged)) return [];
  return ["Many eigenvalues are nearly equal, so the components are approximate."];
}

/** Centred kernel PCA. Default: three components. */
export function pca(
  kernel: Kernel,
  options: { components?: number } = {},
  onProgress: OnProgress = ignoreProgress,
): PcaResult {
  const { components = 3 } = checkedOptions({ components: aNumber }, options);
  const found = withKernel(kernel, (core, handle) =>
    core.kernelPca(handle, new Int32Array(), components, onProgress),
  );
  const { eigenvalues, scores, total } = found;
  const alike =
    eigenvalues[0] === 0 ? [`Under this kernel all the ${kernel.objects} are alike.`] : [];
  return {
    eigenvalues,
    explained: eigenvalues.map((value) => value && value / total),
    axes: Array.from(eigenvalues, (_, axis) =>
      scores.subarray(axis * kernel.size, (axis + 1) * kernel.size),
    ),
    notices: [...kernel.notices, ...convergenceNotices(found), ...alike],
  };
}
