import type { Optimiser } from "#api";
import { sample } from "../state/sampling.js";
import { setSettings, settings } from "../state/workspace.js";
import { withMethod } from "./requests.js";

/** Picks the set that a gauge or curve has promised, which knows of no radius or budget. */
export function optimise(method: Optimiser, k: number): Promise<void> {
  const { radius, binary, identity, extra, cost, budget, ...shared } = withMethod(
    settings.value,
    method,
  );
  setSettings({ ...shared, k });
  return sample();
}
