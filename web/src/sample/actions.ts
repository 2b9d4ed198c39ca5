// What the user can do in the Sample view, beyond opening files and sampling.
import { batch } from "@preact/signals";
import type { Optimiser, Place } from "phylodpp";
import { rowsAround } from "../picture/rows.js";
import { engine, task } from "../state/engines.js";
import { sample } from "../state/sampling.js";
import { loaded, setSettings, settings } from "../state/workspace.js";
import { withMethod } from "./requests.js";
import * as state from "./state.js";

export { reopen } from "../state/clade.js";
export { openTable } from "../state/opening.js";

/** Picks the set that a gauge or curve has promised, which knows of no radius or budget. */
export function optimise(method: Optimiser, k: number): Promise<void> {
  const { radius, binary, identity, extra, cost, budget, ...shared } = withMethod(
    settings.value,
    method,
  );
  setSettings({ ...shared, k });
  return sample();
}

/** Selects a place, and brings it into view in the picture and the outline. */
export function reveal(place: Place): void {
  const tips = loaded.value?.summary.tips ?? 0;
  const rows = rowsAround(place, tips);
  batch(() => {
    state.rows.value = rows.bottom - rows.top < tips ? rows : undefined;
    state.selected.value = state.focus.value = place;
  });
}

export function revealNode(node: number): void {
  const tree = loaded.value?.tree;
  if (tree) engine.call("nodePlace", tree, node).then(reveal, (error) => task.fail(error));
}
