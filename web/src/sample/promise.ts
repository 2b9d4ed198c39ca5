import type { Optimiser } from "#api";
import { isCurrent } from "../state/sampling.js";
import { change, type Run } from "../state/workspace.js";
import { optimise } from "./actions.js";

/**
 * Picks the best set of k, as a gauge or a curve of this run promises it. Undefined where the
 * settings as they stand would give another set.
 */
export function promiseOf(run: Run, method: Optimiser): ((k: number) => void) | undefined {
  const { prefer, budget, radius } = run.settings;
  if (!isCurrent.value || prefer !== undefined || budget !== undefined) return undefined;
  return (k) => {
    // The radius goes, and it may be what kept the tree from being dated.
    const { lengths } = run.result;
    if (radius !== undefined && lengths !== run.loaded.summary.defaultLengths) change({ lengths });
    void optimise(method, k);
  };
}
