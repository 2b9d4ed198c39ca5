// Opening trees and tables. Nothing in the workspace changes until its successor has been read.
import { computed } from "@preact/signals";
import { InputError, type ReadTreeOptions, type SampleSettings } from "phylodpp";
import { bytesOf } from "../engine/client.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import { engine, task } from "./engines.js";
import { copyOf, type InputFile, inFile } from "./files.js";
import { makeRun, sample, settingsInForce } from "./sampling.js";
import { exampleSource, type LoadedTree, openTree, type TreeSource } from "./trees.js";
import {
  files,
  type LoadedMetadata,
  loaded,
  metadata,
  replace,
  settings,
  type Workspace,
  withoutUnset,
  workspace,
} from "./workspace.js";

/** While a new tree is read, the old one is not sampled. */
export const isOpening = computed(() => task.activity.value?.label.startsWith("Reading") === true);

export type TableSource = InputFile & Pick<LoadedMetadata, "isExample">;

export function readTree(source: TreeSource): Promise<LoadedTree> {
  return inFile(source, openTree(engine, source));
}

/** Without a file, gives the tree's own annotations, if it has any. */
export async function readTable(
  { tree }: LoadedTree,
  file?: TableSource,
): Promise<LoadedMetadata | undefined> {
  const table = file
    ? await inFile(file, engine.keep("readMetadata", tree, bytesOf(file.content)))
    : await engine.keep("treeMetadata", tree);
  const { columns, notices, idColumn } = await engine.read(table, "columns", "notices", "idColumn");
  if (columns.length === 0) return void engine.release(table);
  const offered = columns.filter((column) => column !== idColumn);
  return { name: "Annotations in the tree file", ...file, table, columns: offered, notices };
}

export function tableSourceOf(table?: LoadedMetadata): TableSource | undefined {
  return table?.content && { name: table.name, content: table.content, isExample: table.isExample };
}

/** Undefined where the input is at fault. */
export function unlessRefused<Value>(attempt: Promise<Value>): Promise<Value | undefined> {
  return attempt.catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

export function fittingK(k: number | undefined, tips: number): number {
  return k !== undefined && k <= tips ? k : Math.min(20, Math.ceil(tips / 2));
}

/** The settings that mean the same on any tree, and that the user chose. */
function carriedOver(tips: number): SampleSettings {
  const { settings: old, pinned } = workspace.peek();
  const chosen = <Name extends keyof SampleSettings>(name: Name): SampleSettings[Name] =>
    old[name] === pinned[name] ? undefined : old[name];
  // Without its radius, which belongs to the old tree's scale, a cover means nothing.
  const method = old.method === "cover" ? undefined : chosen("method");
  return withoutUnset({
    k: fittingK(old.k, tips),
    method,
    kernel: chosen("kernel"),
    seed: chosen("seed"),
    ...(method === old.method && { draws: chosen("draws"), strength: chosen("strength") }),
  });
}

/** What goes when a tree goes. */
export function forNewTree(): Partial<Workspace> {
  const { ownList: _, ...others } = files.peek();
  return { files: others, pinned: {}, cladeNames: {}, run: undefined, drawNumber: 0 };
}

export async function openSource(source: TreeSource): Promise<boolean> {
  const opened = await task.run(`Reading ${source.name}`, async () => {
    const tree = await readTree(source);
    return { loaded: tree, metadata: await readTable(tree) };
  });
  if (!opened) return false;
  const carried = carriedOver(opened.loaded.summary.tips);
  replace(`opening ${source.name}`, { ...forNewTree(), ...opened, settings: carried });
  await sample();
  return true;
}

export function copied(file: File): Promise<InputFile | undefined> {
  return task.run(`Reading ${file.name}`, () => copyOf(file));
}

/** Opens a tree and samples it. False if it is refused: `task.error` then says why. */
export async function openFile(file: File): Promise<boolean> {
  const copy = await copied(file);
  return copy !== undefined && openSource(copy);
}

export async function openExample(
  id: ExampleId,
  { seed, ...given }: SampleSettings = {},
  options?: ReadTreeOptions,
): Promise<boolean> {
  const { title, tableUrl, k } = examples[id];
  const opened = await task.run(`Reading ${title}`, async (_, checkWanted) => {
    const source = { ...(await exampleSource(id)), options };
    const content = tableUrl && (await fetchExample(tableUrl));
    checkWanted();
    const tree = await readTree(source);
    const table = content ? { name: "Simulated metadata", content, isExample: true } : undefined;
    return { loaded: tree, metadata: await readTable(tree, table) };
  });
  if (!opened) return false;
  replace(`opening ${title}`, { ...forNewTree(), ...opened, settings: { k, ...given } });
  // A link's seed serves for its first draw, and the button then draws afresh.
  await sample({ seed });
  return true;
}

/** Reads the tree's file and the table again, with other options. It leaves the workspace alone. */
export async function readAgain(
  options: ReadTreeOptions,
): Promise<{ loaded: LoadedTree; metadata?: LoadedMetadata }> {
  const { source } = loaded.peek() as LoadedTree;
  const tree = await readTree({ ...source, options: { ...source.options, ...options } });
  return { loaded: tree, metadata: await readTable(tree, tableSourceOf(metadata.peek())) };
}

/** Opens another tree of the same file, or one clade of it. */
export async function reopen(options: ReadTreeOptions): Promise<boolean> {
  const opened = await task.run("Reading the tree", () => readAgain(options));
  if (!opened) return false;
  const carried = carriedOver(opened.loaded.summary.tips);
  replace("changing the tree", { ...forNewTree(), ...opened, settings: carried });
  await sample();
  return true;
}

/** Without a file, goes back to the tree's own annotations. False if the table is refused. */
export async function openTable(file?: File): Promise<boolean> {
  const tree = loaded.peek();
  if (!tree) return false;
  const opened = await task.run("Reading the table", async () => ({
    metadata: await readTable(tree, file && (await copyOf(file))),
  }));
  if (opened) replace(file ? `opening ${file.name}` : "removing the table", opened);
  return opened !== undefined;
}

/** Takes a list of tips as the result, so that it gets the scores, picture and files of one. */
export async function openOwnList(file: File): Promise<boolean> {
  const tree = loaded.peek();
  if (!tree) return false;
  const opened = await task.run("Scoring your list", async (onProgress) => {
    const ownList = await copyOf(file);
    const asked = {
      loaded: tree,
      metadata: metadata.peek(),
      settings: settingsInForce(settings.peek(), true),
    };
    return { files: { ...files.peek(), ownList }, run: await makeRun(asked, ownList, onProgress) };
  });
  if (opened) replace(`opening ${file.name}`, { ...opened, drawNumber: 0 });
  return opened !== undefined;
}

/** Repeats a saved run on the loaded tree. If that cannot be done, nothing changes. */
export async function openSettings(file: File): Promise<void> {
  const opened = await task.run("Reading the settings", async (onProgress) => {
    const copy = await copyOf(file);
    const saved = await inFile(copy, engine.call("readSettings", bytesOf(copy.content)));
    const current = loaded.peek() as LoadedTree;
    const { tree = 1, clade } = saved.tree;
    const { options = {} } = current.source;
    const isSamePart = tree === (options.tree ?? 1) && clade === options.clade;
    const inputs = isSamePart
      ? { loaded: current, metadata: metadata.peek() }
      : await readAgain({ tree, clade });
    const differences = await engine.call(
      "differencesFromSaved",
      saved,
      inputs.loaded.tree,
      inputs.metadata?.table,
    );
    if (differences.length > 0)
      throw new InputError(`${differences.join(" ")} Open the original files first.`);
    const asked = { ...inputs, settings: settingsInForce(saved.settings, false) };
    return { ...asked, pinned: saved.settings, run: await makeRun(asked, undefined, onProgress) };
  });
  if (opened) replace(`opening ${file.name}`, { ...forNewTree(), ...opened });
}
