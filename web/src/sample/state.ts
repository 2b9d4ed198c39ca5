// What the Sample view holds, beyond the tree and metadata that it shares.
import { computed, effect, signal } from "@preact/signals";
import type { Draw, Method, Place, SampleResult, SampleSettings } from "phylodpp";
import { Engine } from "../engine/client.js";
import { Task } from "../engine/task.js";
import type { Layout } from "../picture/look.js";
import type { Rows } from "../picture/rows.js";
import { engine, type LoadedMetadata, picks } from "../state/session.js";
import type { LoadedTree } from "../state/trees.js";

/** A result with all that went into it, which later edits of the settings leave alone. */
export interface Run {
  loaded: LoadedTree;
  metadata?: LoadedMetadata;
  /** With the seed that was used. */
  settings: SampleSettings;
  result: SampleResult;
  /** The name of the file that the tips came from, if the user chose them. */
  ownList?: string;
  seconds: number;
}

/** They share the draws of a large run. */
export const helperEngines = Array.from(
  { length: Math.min(4, navigator.hardwareConcurrency) - 1 },
  () => new Engine(),
);
export const task = new Task([engine, ...helperEngines]);

/** While a new tree is read, the old one is not sampled. */
export const isOpening = computed(() => task.activity.value?.label.startsWith("Reading") === true);

export const settings = signal<SampleSettings>({});
export const run = signal<Run | undefined>();
export const drawNumber = signal(0);
export const draw = computed(() => run.value?.result.draws[drawNumber.value]);
effect(() => {
  picks.value = draw.value?.indices;
});

export type Tab = "outline" | "picks" | "compare" | "groups" | "curve" | "chain";
export const tab = signal<Tab>("outline");
export const layout = signal<Layout>("rectangular");
/** Empty, "probability", or "column:" and a column's name. */
export const colorBy = signal("");
export const rival = signal<Method>("uniform");

export const rows = signal<Rows | undefined>();
export const selected = signal<Place | undefined>();
/** The place that the outline shows. */
export const focus = signal<Place | undefined>();
/** Settings refer to clicked places by node. These are their words. */
export const placeNames = new Map<string | number, string>();

export function change(changes: SampleSettings): void {
  const entries = Object.entries({ ...settings.value, ...changes });
  settings.value = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function requestOf(from: Pick<Run, "settings" | "metadata">): SampleSettings & {
  metadata?: LoadedMetadata["table"];
} {
  return { ...from.settings, metadata: from.metadata?.table };
}

export function describeClade(clade: string | number): string {
  return placeNames.get(clade) ?? (typeof clade === "number" ? `Node ${clade}` : clade);
}

/** The other method's draw, while the Compare tab shows one. */
export const rivalDraw = signal<Draw | undefined>();

/** The live chain's set and its latest proposal, while the Chain tab shows them. */
export const chainMarks = signal<{ members: Int32Array; out: number; in: number } | undefined>();
