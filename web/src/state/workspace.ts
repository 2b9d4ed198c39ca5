// The one workspace: the inputs, the settings and the result. Every view derives from it.
import { batch, computed, signal } from "@preact/signals";
import type { Metadata, SampleResult, SampleSettings } from "#api";
import type { Kept } from "../engine/client.js";
import { engine } from "./engines.js";
import type { InputFile } from "./files.js";
import { setViewValues, type ViewValues, viewValues } from "./lasting.js";
import type { LoadedTree } from "./trees.js";

export interface LoadedMetadata {
  name: string;
  /** Absent for the annotations in the tree's own file. */
  content?: Blob;
  isExample?: boolean;
  table: Kept<Metadata>;
  /** With the ranks and annotations of the tree's file, and without the column of tip names. */
  columns: string[];
  /** False for a bare list of tips. */
  hasOwnColumns: boolean;
  notices: string[];
}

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

/** A file that cannot be used until another has been opened. */
export interface WaitingFile extends InputFile {
  kind: "tree" | "table" | "settings";
}

export interface Workspace {
  loaded?: LoadedTree;
  metadata?: LoadedMetadata;
  /** Further inputs by their role, such as the second tree in Kernels. */
  files: Readonly<Record<string, InputFile | undefined>>;
  waiting: readonly WaitingFile[];
  settings: SampleSettings;
  /** Settings that are there only to repeat an earlier run. They do not pass to the next tree. */
  pinned: SampleSettings;
  /** Settings refer to clicked clades by node. These are their words. */
  cladeNames: Readonly<Record<string, string>>;
  /** What the last opening changed or dropped. */
  notices: readonly string[];
  run?: Run;
  /** Which of the run's draws is shown, from 0. */
  drawNumber: number;
}

const emptyWorkspace: Workspace = {
  loaded: undefined,
  metadata: undefined,
  files: {},
  waiting: [],
  settings: {},
  pinned: {},
  cladeNames: {},
  notices: [],
  run: undefined,
  drawNumber: 0,
};

const held = signal(emptyWorkspace);

export const workspace = computed(() => held.value);
export const loaded = computed(() => held.value.loaded);
export const metadata = computed(() => held.value.metadata);
export const files = computed(() => held.value.files);
export const settings = computed(() => held.value.settings);
export const run = computed(() => held.value.run);
export const drawNumber = computed(() => held.value.drawNumber);
export const draw = computed(() => run.value?.result.draws[drawNumber.value]);
/** The tips of the draw that is shown. */
export const picks = computed(() => draw.value?.indices);

/** For changes that replace no input. Those that do go through `replace`. */
export function update(changes: Partial<Workspace>): void {
  const before = held.peek();
  const after = { ...before, ...changes };
  held.value = after;
  // The worker reads them again if an Undo brings them back.
  if (before.loaded && before.loaded.tree !== after.loaded?.tree)
    engine.release(before.loaded.tree);
  if (before.metadata && before.metadata !== after.metadata) engine.release(before.metadata.table);
}

export function withoutUnset(given: SampleSettings): SampleSettings {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}

export function only(
  all: SampleSettings,
  isWanted: (name: keyof SampleSettings) => boolean,
): SampleSettings {
  const entries = Object.entries(withoutUnset(all));
  return Object.fromEntries(entries.filter(([name]) => isWanted(name as keyof SampleSettings)));
}

export function setSettings(chosen: SampleSettings): void {
  update({ settings: withoutUnset(chosen) });
}

/** Changes some settings; undefined removes one. */
export function change(changes: SampleSettings): void {
  setSettings({ ...settings.peek(), ...changes });
}

export function showDraw(number: number): void {
  update({ drawNumber: number });
}

export function nameClade(node: number, words: string): void {
  update({ cladeNames: { ...held.peek().cladeNames, [node]: words } });
}

const cladeNames = computed(() => held.value.cladeNames);

export function describeClade(clade: string | number): string {
  return typeof clade === "number" ? (cladeNames.value[clade] ?? `Node ${clade}`) : clade;
}

export function requestOf(from: Pick<Run, "settings" | "metadata">): SampleSettings & {
  metadata?: LoadedMetadata["table"];
} {
  return { ...from.settings, metadata: from.metadata?.table };
}

/** What goes when a tree goes. */
export function forNewTree(): Partial<Workspace> {
  const { ownList: _list, sequences: _sequences, ...others } = files.peek();
  return { files: others, pinned: {}, cladeNames: {}, run: undefined, drawNumber: 0 };
}

/** The workspace as it was on one side of an act. */
export interface Step {
  /** As in "Undo: open tree.nwk". */
  act: string;
  workspace: Workspace;
  views: ViewValues;
}

const steps = signal<{ past: Step[]; future: Step[] }>({ past: [], future: [] });
export const past = computed(() => steps.value.past);
export const future = computed(() => steps.value.future);

const stepNow = (act: string): Step => ({ act, workspace: held.peek(), views: viewValues() });

/** A deliberate act that replaces inputs. It can be undone. */
export function replace(act: string, changes: Partial<Workspace>, views?: ViewValues): void {
  const before = held.peek();
  const isOtherTree = "loaded" in changes && changes.loaded !== before.loaded;
  batch(() => {
    // What was undone stays within reach, further back.
    const kept = before.loaded || Object.keys(before.files).length > 0 ? [stepNow(act)] : [];
    const undone = future.peek().map((step) => ({ ...step, act: "an earlier Undo" }));
    steps.value = { past: [...past.peek(), ...undone, ...kept], future: [] };
    update({ notices: [], ...changes });
    if (views || isOtherTree) setViewValues(views ?? viewValues(({ perTree }) => !perTree));
  });
}

export function travel(from: "past" | "future"): void {
  const to = from === "past" ? "future" : "past";
  const { [from]: source, [to]: target } = steps.peek();
  const step = source.at(-1);
  if (!step) return;
  batch(() => {
    steps.value = {
      ...steps.peek(),
      [from]: source.slice(0, -1),
      [to]: [...target, stepNow(step.act)],
    };
    update(step.workspace);
    setViewValues(step.views);
  });
}

/** Sets or removes a further input. Take the file from `copyOf`. */
export function setFile(role: string, file: InputFile | undefined): void {
  const { [role]: old, ...others } = files.peek();
  const act = file ? `opening ${file.name}` : `removing ${old?.name}`;
  if (file !== old) replace(act, { files: file ? { ...others, [role]: file } : others });
}
