import type { Correlation } from "#engine";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { counted, inQuotes } from "../formats/wording.js";
import { pickSeed } from "../seed.js";
import { tipNames } from "../tree.js";
import { type Kernel, matchObjects, objectNames, range, tipObjects, withKernel } from "./kernel.js";
import { aNumber, checkedOptions } from "./options.js";
import { convergenceNotices } from "./pca.js";

export interface CcaOptions {
  /** How many principal components of each kernel take part. Default: 25. */
  components?: number;
  /** Added to each eigenvalue, as a share of their sum. Default: 0.01. */
  regularization?: number;
  /** Default: 999. */
  permutations?: number;
  /** Default: one is picked, and reported in the result. */
  seed?: number;
}

export interface CcaResult extends Correlation {
  /** The objects that both kernels have, in the order of the scores. */
  names: string[];
  seed: number;
  notices: string[];
}

const leastShared = 4;
const mostShared = 20_000;

/** For each object of `first`, the same object in `second`, or -1. */
function partnersOf(first: Kernel, second: Kernel): Int32Array {
  const own = tipObjects(first);
  // A number that tells two tips of one name apart means nothing in another tree.
  const names =
    own && own.tree !== tipObjects(second)?.tree
      ? tipNames(own.tree, own.tips)
      : objectNames(first);
  const partners = matchObjects(second, names);
  const claims = new Int32Array(second.size);
  for (const partner of partners)
    if (partner >= 0) claims[partner] = (claims[partner] as number) + 1;
  return partners.map((partner) => (claims[partner] === 1 ? partner : -1));
}

function checkShared(first: Kernel, second: Kernel, count: number): void {
  const shared = `the two sides share ${counted(count, "name")}`;
  if (count > mostShared) {
    throw new InputError(`CCA takes at most ${counted(mostShared, "object")}, and ${shared}.`);
  }
  if (count >= leastShared) return;
  const [one, other] = [first, second].map((kernel) => inQuotes(objectNames(kernel, [0]).join()));
  throw new InputError(
    `CCA needs at least ${leastShared} ${first.objects}, and ${shared}. One side starts with ${one}, and the other with ${other}.`,
  );
}

/** Regularised kernel CCA on the objects that have the same name in both, with a permutation test. */
export function cca(
  first: Kernel,
  second: Kernel,
  options: CcaOptions = {},
  onProgress: OnProgress = ignoreProgress,
): CcaResult {
  const {
    components = 25,
    regularization = 0.01,
    permutations = 999,
    seed = pickSeed(),
  } = checkedOptions(
    { components: aNumber, regularization: aNumber, permutations: aNumber, seed: aNumber },
    options,
  );
  const all = partnersOf(first, second);
  const shared = range(first.size).filter((object) => all[object] !== -1);
  checkShared(first, second, shared.length);
  const partners = all.filter((partner) => partner >= 0);
  const ascending = partners.toSorted();
  const rowOf = new Map(Array.from(ascending, (object, row) => [object, row]));
  const rows = partners.map((partner) => rowOf.get(partner) as number);

  const one = withKernel(first, (core, handle) =>
    core.kernelPca(handle, shared, components, ignoreProgress),
  );
  const other = withKernel(second, (core, handle) =>
    core.kernelPca(handle, ascending, components, ignoreProgress),
  );
  const found = withKernel(first, (core) =>
    core.kernelCca(one, other, rows, regularization, permutations, seed, onProgress),
  );
  const notices = [...first.notices, ...second.notices, ...convergenceNotices(one, other)];
  if (shared.length < Math.max(first.size, second.size)) {
    notices.push(
      `The two sides have ${first.size} and ${second.size} ${first.objects}. The ${shared.length} that they share are used.`,
    );
  }
  return { ...found, names: objectNames(first, shared), seed, notices: [...new Set(notices)] };
}
