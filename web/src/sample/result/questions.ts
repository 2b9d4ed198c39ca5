// Questions that the picture, the selection and the panel all ask.
import { useEffect, useState } from "preact/hooks";
import { type Answer, useAnswer } from "../../engine/use-answer.js";
import { keyOf } from "../../state/sampling.js";
import { type Run, requestOf } from "../../state/workspace.js";
import { isRandom } from "../options.js";
import { chainMarks } from "../tab-state.js";
import { shownSet } from "./view.js";

/** A list or an optimiser's answer was not drawn at random, so its tips have no chances. */
export function hasChances({ ownList, result }: Run): boolean {
  return !ownList && isRandom(result.method);
}

/** The run's law without its seed, and inputs for an analysis that change only with that law. */
export function lawOf(run: Run): { request: ReturnType<typeof requestOf>; inputs: unknown[] } {
  const settings = { ...run.settings, seed: undefined, draws: undefined };
  const inputs = [run.loaded, run.metadata, keyOf(settings)];
  return { request: requestOf({ ...run, settings }), inputs };
}

/** Asks about the set that is shown. A running chain is asked about no faster than answers come. */
export function useAboutSet<Value>(
  ask: (set: Int32Array) => Promise<Value> | undefined,
  inputs: unknown[],
): Answer<Value> {
  const latest = shownSet.value;
  const [held, setHeld] = useState(latest);
  const set = chainMarks.value ? held : latest;
  const answer = useAnswer(() => set && ask(set), [set, ...inputs]);
  useEffect(() => {
    if (!answer.pending) setHeld(latest);
  }, [latest, answer.pending]);
  return answer;
}
