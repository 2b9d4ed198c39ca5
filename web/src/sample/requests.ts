// The questions that the view asks about a run, as requests.
import type { Method, SampleSettings } from "phylodpp";
import { type Run, requestOf } from "./state.js";
import { withMethod } from "./words.js";

/** The run's k, kernel and constraints under another method, for one draw. */
export function requestWith(
  run: Run,
  method: Method | undefined,
  changes: SampleSettings = {},
): ReturnType<typeof requestOf> {
  const settings = {
    ...withMethod(run.settings, method),
    k: run.result.k,
    draws: undefined,
    ...changes,
  };
  return requestOf({ metadata: run.metadata, settings });
}

/** What a fresh seed or another method leaves the same. Use it as an input of an analysis. */
export function problemOf(run: Run): unknown[] {
  const { metadata, ...settings } = requestWith(run, undefined, { seed: undefined });
  return [
    run.loaded,
    metadata,
    JSON.stringify(
      Object.entries(settings)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ),
  ];
}
