// What the user can do in the Sample view. Nothing that is loaded changes until its successor works.
import { batch } from "@preact/signals";
import type { OnProgress, Optimiser, Place, ReadTreeOptions, SampleSettings } from "phylodpp";
import { bytesOf } from "../engine/client.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import { rowsAround } from "../picture/rows.js";
import { engine, type LoadedMetadata, loaded, metadata } from "../state/session.js";
import { exampleSource, type LoadedTree, openTree, type TreeSource } from "../state/trees.js";
import { sampleOnWorkers } from "./replicates.js";
import * as state from "./state.js";
import { withMethod } from "./words.js";

interface TableSource {
  name: string;
  content: Blob;
}

interface Opening {
  source: TreeSource;
  table?: TableSource;
  /** Default: the method and k in force, without the choices that belong to the old tree. */
  settings?: SampleSettings;
}

// Larger files are read from disk again after a cancel, to spare memory.
const mostCopiedBytes = 1e8;

/** A copy, since the browser refuses to read a file again once it has changed on disk. */
async function snapshot(file: File): Promise<File> {
  return file.size > mostCopiedBytes ? file : new File([await file.arrayBuffer()], file.name);
}

async function readTable(
  { tree }: LoadedTree,
  table?: TableSource,
): Promise<LoadedMetadata | undefined> {
  const kept = table
    ? await engine.keep("readMetadata", tree, bytesOf(table.content))
    : await engine.keep("treeMetadata", tree);
  const { columns, notices, idColumn } = await engine.read(kept, "columns", "notices", "idColumn");
  if (columns.length === 0) return void engine.release(kept);
  const offered = columns.filter((column) => column !== idColumn);
  return { name: "Annotations in the tree file", ...table, table: kept, columns: offered, notices };
}

function show(run: state.Run | undefined): void {
  batch(() => {
    state.run.value = run;
    state.drawNumber.value = 0;
  });
}

function carriedOver(tips: number): SampleSettings {
  const { k, method, kernel, seed, draws, steps, strength } = state.settings.value;
  const fitting = k !== undefined && k <= tips ? k : Math.min(20, Math.ceil(tips / 2));
  // A radius means nothing on another tree's scale.
  return {
    k: fitting,
    method: method === "cover" ? undefined : method,
    kernel,
    seed,
    draws,
    steps,
    strength,
  };
}

async function open(label: string, prepare: () => Promise<Opening>): Promise<boolean> {
  const opened = await state.task.run(label, async (_, checkWanted) => {
    const { source, table, settings } = await prepare();
    checkWanted();
    const tree = await openTree(engine, source).catch((error: Error) => {
      error.message = `${source.name}: ${error.message}`;
      throw error;
    });
    return { tree, table: await readTable(tree, table), settings };
  });
  if (!opened) return false;
  for (const old of [loaded.value?.tree, metadata.value?.table]) if (old) engine.release(old);
  const { seed, ...settings } = opened.settings ?? carriedOver(opened.tree.summary.tips);
  batch(() => {
    loaded.value = opened.tree;
    metadata.value = opened.table;
    // A link's seed serves for its first draw, and the button then draws afresh.
    state.settings.value = opened.settings ? settings : { ...settings, seed };
    state.rows.value = state.selected.value = state.focus.value = undefined;
    state.colorBy.value = "";
    state.tab.value = "outline";
    state.placeNames.clear();
    show(undefined);
  });
  await sample({ seed });
  return true;
}

export function openFile(file: File): Promise<boolean> {
  return open(`Reading ${file.name}`, async () => ({
    source: { name: file.name, content: await snapshot(file) },
  }));
}

export function openExample(
  id: ExampleId,
  settings?: SampleSettings,
  options?: ReadTreeOptions,
): Promise<boolean> {
  const { title, tableUrl, k } = examples[id];
  return open(`Reading ${title}`, async () => ({
    source: { ...(await exampleSource(id)), options },
    table: tableUrl
      ? { name: "Simulated metadata", content: await fetchExample(tableUrl) }
      : undefined,
    settings: { k, ...settings },
  }));
}

/** Opens another tree of the same file, or one clade of it. */
export function reopen(options: ReadTreeOptions): Promise<boolean> {
  const { source } = loaded.value as LoadedTree;
  const { name = "", content } = metadata.value ?? {};
  return open(`Reading ${source.name}`, async () => ({
    source: { ...source, options: { ...source.options, ...options } },
    table: content && { name, content },
  }));
}

/** Without a file, goes back to the tree's own annotations. */
export async function openTable(file?: File): Promise<void> {
  const tree = loaded.value;
  if (!tree) return;
  const opened = await state.task.run("Reading the table", async () => ({
    table: await readTable(tree, file && { name: file.name, content: await snapshot(file) }),
  }));
  if (!opened) return;
  if (metadata.value) engine.release(metadata.value.table);
  batch(() => {
    metadata.value = opened.table;
    state.colorBy.value = "";
  });
}

type Inputs = Pick<state.Run, "loaded" | "metadata" | "settings">;

async function produce(
  label: string,
  settings: SampleSettings,
  work: (inputs: Inputs, onProgress: OnProgress) => Promise<Pick<state.Run, "result" | "ownList">>,
): Promise<void> {
  if (!loaded.value) return;
  const inputs = { loaded: loaded.value, metadata: metadata.value, settings };
  const start = performance.now();
  const made = await state.task.run(label, (onProgress) => work(inputs, onProgress));
  if (!made) return;
  const seconds = (performance.now() - start) / 1000;
  show({ ...inputs, ...made, settings: { ...settings, seed: made.result.seed }, seconds });
}

export function sample(overrides: SampleSettings = {}): Promise<void> {
  const settings = { ...state.settings.value, ...overrides };
  if (settings.method === "cover") settings.k = undefined;
  return produce("Sampling", settings, async (inputs, onProgress) => ({
    result: await sampleOnWorkers(inputs.loaded, state.requestOf(inputs), onProgress),
  }));
}

/** Picks the set that a gauge or curve has promised, which knows of no radius. */
export function optimise(method: Optimiser, k: number): Promise<void> {
  state.settings.value = withMethod(state.settings.value, method);
  state.change({ k, radius: undefined, binary: undefined });
  return sample();
}

/** Takes a list of tips as the result, so that it gets the scores, picture and files of one. */
export function openOwnList(file: File): Promise<void> {
  const { kernel, seed, weight, exclude, ignoreExcluded } = state.settings.value;
  const settings = { kernel, seed, weight, ...(ignoreExcluded && { exclude, ignoreExcluded }) };
  return produce("Scoring your list", settings, async (inputs) => ({
    result: await engine.call(
      "scoreList",
      inputs.loaded.tree,
      bytesOf(file),
      state.requestOf(inputs),
    ),
    ownList: file.name,
  }));
}

/** Repeats a saved run on the loaded tree, unless that is not the tree it was saved with. */
export async function openSettings(file: File): Promise<void> {
  const saved = await state.task.run("Reading the settings", () =>
    engine.call("readSettings", bytesOf(file)),
  );
  if (!saved || !loaded.value) return;
  const { tree = 1, clade } = saved.tree;
  const current = loaded.value.source.options ?? {};
  const isOtherPart = tree !== (current.tree ?? 1) || clade !== current.clade;
  if (isOtherPart && !(await reopen({ tree, clade }))) return;
  const kept = loaded.value.tree;
  const differences = await state.task.run("Checking the settings", () =>
    engine.call("differencesFromSaved", saved, kept, metadata.value?.table),
  );
  if (differences?.length === 0) {
    state.settings.value = saved.settings;
    await sample();
  } else if (differences) {
    state.task.error.value = `${differences.join(" ")} Open the original files first.`;
  }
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
  if (tree) engine.call("nodePlace", tree, node).then(reveal, () => {});
}
