// Settings under another method, and the questions that the view asks about a run.
import { asTakenBy, type Method, optionTable, type SampleSettings } from "#api";
import { keyOf } from "../state/sampling.js";
import { type Run, requestOf } from "../state/workspace.js";

export const noLimits: SampleSettings = {
  minPerGroup: undefined,
  maxPerGroup: undefined,
  quotas: undefined,
  shares: undefined,
};

/** Whether the settings decide how many tips are picked, so that k must be left out. */
export function findsOwnK({ method, budget, extra }: SampleSettings): boolean {
  return method === "cover" || budget !== undefined || extra !== undefined;
}

/**
 * Changes the method. What tuned the old one goes. Weights and limits stay, even if the new one
 * refuses them: they took work to set, and the user is told.
 */
export function withMethod(settings: SampleSettings, method: Method | undefined): SampleSettings {
  if (method !== undefined && method === settings.method) return settings;
  const { request: taken } = asTakenBy(settings, method ?? "spread");
  const changed: Record<string, unknown> = { ...settings };
  for (const { name, section } of optionTable) {
    const isRefused = !(name in taken) && ["chance", "conservation"].includes(section);
    if (section === "method" || name === "steps" || isRefused) delete changed[name];
  }
  return { ...changed, method };
}

/** The run's k, lengths and constraints under another method, for one draw and as it picks. */
export function requestWith(
  run: Run,
  method: Method | undefined,
  changes: SampleSettings = {},
): ReturnType<typeof requestOf> {
  const { extra, cost, budget, draws, prefer, preferLowest, ...shared } = withMethod(
    run.settings,
    method,
  );
  const { k, lengths } = run.result;
  return requestOf({ metadata: run.metadata, settings: { ...shared, k, lengths, ...changes } });
}

/** What a fresh seed or another method leaves the same. Use it as an input of an analysis. */
export function problemOf(run: Run): unknown[] {
  const { metadata, ...settings } = requestWith(run, undefined, { seed: undefined });
  return [run.loaded, metadata, keyOf(settings)];
}
