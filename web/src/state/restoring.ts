// Opens a settings file, or the zip from "Download all". Either applies whole or not at all.
import { InputError, type OnProgress, type ReadTreeOptions, type SavedSettings } from "#api";
import { bytesOf } from "../engine/client.js";
import type { SavedWork } from "../engine/work-zip.js";
import { isExample } from "../examples/index.js";
import { engine, task } from "./engines.js";
import { type InputFile, inFile } from "./files.js";
import { savedValues, type ViewValues } from "./lasting.js";
import {
  exampleTable,
  firstFitting,
  readTable,
  readTree,
  type TableSource,
  tableSourceOf,
  unlessRefused,
  withTaxonomy,
} from "./reading.js";
import { makeRun, type Question, settingsInForce } from "./sampling.js";
import { exampleSource, type TreeSource } from "./trees.js";
import { orWait, waitingOf, waitingWithout } from "./waiting.js";
import {
  forNewTree,
  loaded,
  metadata,
  only,
  replace,
  type Workspace,
  withoutUnset,
} from "./workspace.js";

type Inputs = Omit<Question, "settings">;

interface Restored {
  changes: Partial<Workspace>;
  views?: ViewValues;
}

const otherInputs = "other-inputs";

function partOf(saved: SavedSettings, source: TreeSource): TreeSource {
  const { fingerprint, tips, ...options } = saved.tree;
  return { ...source, options };
}

/** The loaded tree and table, cut to the part that the settings were saved with. */
async function loadedInputs(saved: SavedSettings): Promise<Inputs> {
  const current = loaded.peek();
  if (!current) throw new InputError("There is no tree yet.", otherInputs);
  const wanted = partOf(saved, withTaxonomy(current.source));
  const partName = ({ tree = 1, clade, from, speciesColumn }: ReadTreeOptions = {}): string =>
    JSON.stringify([tree, clade, from, speciesColumn]);
  if (partName(current.choice) === partName(wanted.options))
    return { loaded: current, metadata: metadata.peek() };
  const part = await unlessRefused(readTree(wanted));
  if (!part) throw new InputError("The settings were saved with a different tree.", otherInputs);
  return {
    loaded: part,
    metadata: await firstFitting(part, [tableSourceOf(metadata.peek())]),
  };
}

async function repeat(
  saved: SavedSettings,
  inputs: Inputs,
  list: InputFile | undefined,
  onProgress: OnProgress,
): Promise<Partial<Workspace>> {
  const { differences, notices } = await engine.call(
    "compareWithSaved",
    saved,
    inputs.loaded.tree,
    inputs.metadata?.table,
  );
  if (differences.length > 0) {
    if (inputs.loaded !== loaded.peek()) engine.release(inputs.loaded.tree);
    throw new InputError(differences.join(" "), otherInputs);
  }
  const asked = { ...inputs, settings: settingsInForce(saved.settings, list !== undefined) };
  const run = await makeRun(asked, list, onProgress);
  return {
    ...forNewTree(),
    ...inputs,
    settings: withoutUnset(saved.settings),
    pinned: saved.settings,
    notices,
    run,
    drawNumber: Math.min(saved.draw ?? 1, run.result.draws.length) - 1,
  };
}

async function fromSettings(file: InputFile, onProgress: OnProgress): Promise<Restored> {
  const saved = await engine.call("readSettings", bytesOf(file.content));
  return { changes: await repeat(saved, await loadedInputs(saved), undefined, onProgress) };
}

function fileIn(
  { contents }: SavedWork,
  { name, path }: { name: string; path: string },
): InputFile {
  return { name, content: new Blob([contents[path] as BlobPart]) };
}

/** Undefined where the zip was saved without them. */
async function zippedInputs(
  work: SavedWork,
  saved: SavedSettings,
  onProgress: OnProgress,
): Promise<Inputs | undefined> {
  const { manifest } = work;
  const example = isExample(manifest.example) ? manifest.example : undefined;
  const source = example
    ? await exampleSource(example)
    : manifest.tree && fileIn(work, manifest.tree);
  if (!source) return undefined;
  const taxonomy = manifest.taxonomy && fileIn(work, manifest.taxonomy);
  let table: TableSource | undefined = manifest.table && fileIn(work, manifest.table);
  if (example && manifest.exampleTable) table = await exampleTable(example);
  const tree = await readTree({ ...partOf(saved, source), taxonomy }, onProgress);
  return { loaded: tree, metadata: await readTable(tree, table) };
}

async function fromZip(file: InputFile, onProgress: OnProgress): Promise<Restored> {
  const work = await engine.call("readWork", bytesOf(file.content));
  const { chosen, cladeNames, views } = work.manifest;
  const saved = await engine.call("readSettings", work.settings);
  const files = Object.fromEntries(
    Object.entries(work.manifest.files).map(([role, stored]) => [role, fileIn(work, stored)]),
  );
  const inputs = (await zippedInputs(work, saved, onProgress)) ?? (await loadedInputs(saved));
  const changes = await repeat(saved, inputs, files.ownList, onProgress);
  const isChosen = (name: string): boolean => chosen.includes(name);
  // The run keeps its seed, and the button draws afresh as it did before. A list was never drawn.
  const settings = files.ownList
    ? { ...settingsInForce(saved.settings, true), k: changes.run?.result.k }
    : only(saved.settings, (name) => name !== "seed" || isChosen(name));
  const pinned = only(saved.settings, (name) => !isChosen(name));
  return {
    changes: {
      ...changes,
      settings: withoutUnset(settings),
      pinned,
      cladeNames,
      files: { ...changes.files, ...files },
    },
    views: savedValues(views),
  };
}

async function restored(file: InputFile, onProgress: OnProgress): Promise<Restored> {
  const isZip = await engine.call("holdsWork", bytesOf(file.content));
  return (isZip ? fromZip : fromSettings)(file, onProgress);
}

function apply(file: InputFile, { changes, views }: Restored): void {
  replace(`opening ${file.name}`, { ...changes, waiting: waitingWithout(file) }, views);
}

/** False if the file is refused: `task.error` then says why. */
export async function restore(file: InputFile): Promise<boolean> {
  const found = await task.run(`Reading ${file.name}`, (onProgress) =>
    orWait({ ...file, kind: "settings" }, [otherInputs], inFile(file, restored(file, onProgress))),
  );
  if (found) apply(file, found);
  return found !== undefined;
}

/** Applies settings that were opened before their tree or table, if those are now here. */
export async function applyWaitingSettings(): Promise<boolean> {
  for (const file of waitingOf("settings")) {
    const found = await task.run(`Reading ${file.name}`, (onProgress) =>
      unlessRefused(restored(file, onProgress)),
    );
    if (!found) continue;
    apply(file, found);
    return true;
  }
  return false;
}
