// Makes the workspace's result, and keeps it in step with the inputs and settings.
import { computed, effect, signal } from "@preact/signals";
import { type OnProgress, optionTable, type SampleResult, type SampleSettings } from "#api";
import { bytesOf } from "../engine/client.js";
import { findsOwnK } from "../sample/requests.js";
import { engine, task } from "./engines.js";
import { type InputFile, inFile } from "./files.js";
import { sampleOnWorkers } from "./replicates.js";
import {
  drawNumber,
  files,
  loaded,
  metadata,
  only,
  type Run,
  replace,
  requestOf,
  run,
  settings,
  update,
  withoutUnset,
} from "./workspace.js";

export type Question = Pick<Run, "loaded" | "metadata" | "settings">;

/** A run that took longer is not repeated unasked. */
const quickSeconds = 3;
/** In milliseconds: lets a number be typed to its end. */
const typingPause = 200;
/** In milliseconds. Stopping a run costs reading the tree again, so it gets this long to finish. */
const grace = 1000;

/** A list of tips that stands in place of a sample. */
const ownList = computed(() => files.value.ownList);

/** Those that decide how a set is scored, and not how one is picked. */
const scoringSections = ["measure", "filters", "columns", "weights"];

/** Of the settings, those that bear on the result. */
export function settingsInForce(chosen: SampleSettings, isList: boolean): SampleSettings {
  if (!isList) return withoutUnset({ ...chosen, k: findsOwnK(chosen) ? undefined : chosen.k });
  const sections = chosen.ignoreExcluded ? [...scoringSections, "exclude"] : scoringSections;
  const scoring = optionTable.filter(({ section }) => sections.includes(section));
  return only(chosen, (name) => scoring.some((option) => option.name === name));
}

const question = computed(
  (): Question | undefined =>
    loaded.value && {
      loaded: loaded.value,
      metadata: metadata.value,
      settings: settingsInForce(settings.value, ownList.value !== undefined),
    },
);

/** Equal for equal settings, in whatever order they were made. */
export function keyOf(given: SampleSettings): string {
  return JSON.stringify(Object.entries(withoutUnset(given)).sort(([a], [b]) => a.localeCompare(b)));
}

/** Whether the result is that of the inputs and settings as they now stand. */
export const isCurrent = computed(() => {
  const [asked, made] = [question.value, run.value];
  if (!asked || !made || asked.loaded !== made.loaded || asked.metadata !== made.metadata)
    return false;
  return keyOf({ seed: made.settings.seed, ...asked.settings }) === keyOf(made.settings);
});

/** Draws the sample, or scores `list` as one. It leaves the workspace alone. */
export async function makeRun(
  asked: Question,
  list: InputFile | undefined,
  onProgress: OnProgress,
): Promise<Run> {
  const start = performance.now();
  const request = requestOf(asked);
  const result: SampleResult = list
    ? await inFile(
        list,
        engine.call("scoreList", asked.loaded.tree, bytesOf(list.content), request),
      )
    : await sampleOnWorkers(asked.loaded, request, onProgress);
  return {
    ...asked,
    settings: { ...asked.settings, seed: result.seed },
    result,
    ownList: list?.name,
    seconds: (performance.now() - start) / 1000,
  };
}

/** The last question that was put. If it failed or was cancelled, it is not put again unasked. */
const tried = signal<Question | undefined>();
const isRefreshRunning = signal(false);

async function answer(seed: number | undefined, shownDraw: number): Promise<void> {
  const asked = question.peek();
  if (!asked) return;
  tried.value = asked;
  const list = ownList.peek();
  const seeded = { ...asked, settings: { ...asked.settings, seed: asked.settings.seed ?? seed } };
  const made = await task.run(list ? "Scoring your list" : "Sampling", (onProgress) =>
    makeRun(seeded, list, onProgress),
  );
  if (made) update({ run: made, drawNumber: shownDraw < made.result.draws.length ? shownDraw : 0 });
}

/** Draws afresh, unless the settings or the caller name a seed. */
export function sample({ seed }: Pick<SampleSettings, "seed"> = {}, shownDraw = 0): Promise<void> {
  const { ownList: list, ...others } = files.peek();
  if (list) replace(`sampling in place of ${list.name}`, { files: others });
  isRefreshRunning.value = false;
  return answer(seed, shownDraw);
}

/** Brings the result up to date, with the seed that it had. */
export async function refresh(): Promise<void> {
  const asked = question.peek();
  const running = answer(run.peek()?.settings.seed, drawNumber.peek());
  isRefreshRunning.value = true;
  await running;
  if (tried.peek() === asked) isRefreshRunning.value = false;
}

const isBusy = computed(() => task.activity.value !== undefined);

/** The result is about to be brought up to date. */
const isDue = computed(
  () =>
    question.value !== undefined &&
    !isCurrent.value &&
    question.value !== tried.value &&
    (run.value?.seconds ?? 0) < quickSeconds,
);

export const isRefreshing = computed(() => isDue.value || isRefreshRunning.value);

/** The result no longer fits the settings, and stays so until the user acts. */
export const isOutOfDate = computed(
  () => run.value !== undefined && !isCurrent.value && !isDue.value && !isBusy.value,
);

effect(() => {
  if (!question.value || !isDue.value || (isBusy.value && !isRefreshRunning.value)) return;
  const timer = setTimeout(refresh, isBusy.value ? grace : typingPause);
  return (): void => clearTimeout(timer);
});

// Settings that are put back as they were have no fault left to report.
isCurrent.subscribe((current) => {
  if (current) task.error.value = undefined;
});
