// Opening trees, tables and lists. Nothing in the workspace changes until its successor has been
// read. Each function gives false if the file is refused, and `task.error` then says why.
import { computed } from "@preact/signals";
import { InputError, type ReadTreeOptions, type SampleSettings } from "#api";
import { type ExampleId, examples } from "../examples/index.js";
import { task } from "./engines.js";
import { copyOf, type InputFile } from "./files.js";
import {
  exampleTable,
  firstFitting,
  readTable,
  readTree,
  tableSourceOf,
  withTaxonomy,
} from "./reading.js";
import { applyWaitingSettings } from "./restoring.js";
import { makeRun, sample, settingsInForce } from "./sampling.js";
import { exampleSource, type LoadedTree, type TreeSource } from "./trees.js";
import { orWait, waitingOf, waitingWithout } from "./waiting.js";
import {
  files,
  forNewTree,
  loaded,
  metadata,
  only,
  replace,
  settings,
  withoutUnset,
  workspace,
} from "./workspace.js";

/** While a new tree is read, the old one is not sampled. */
export const isOpening = computed(() => task.activity.value?.label.startsWith("Reading") === true);

export function fittingK(k: number | undefined, tips: number): number {
  return k !== undefined && k <= tips ? k : Math.min(20, Math.ceil(tips / 2));
}

/** The settings that the user chose, without those that only repeat an earlier run. */
export function chosenSettings(): SampleSettings {
  const { settings: all, pinned } = workspace.peek();
  return only(all, (name) => pinned[name] !== all[name]);
}

/** The settings that mean the same on any tree. */
function carriedOver(tips: number): SampleSettings {
  const { method, kernel, seed, draws, strength, balance } = chosenSettings();
  // Without its radius, which belongs to the old tree's scale, a cover means nothing.
  const staysMethod = method === settings.peek().method && method !== "cover";
  return withoutUnset({
    k: fittingK(settings.peek().k, tips),
    kernel,
    seed,
    ...(staysMethod && { method, draws, strength, balance }),
  });
}

/** The user's tables that a new tree might go with, the likeliest first. */
function tablesAtHand(): (InputFile | undefined)[] {
  const source = loaded.peek()?.source;
  const current = metadata.peek()?.isExample ? undefined : tableSourceOf(metadata.peek());
  return [
    ...waitingOf("table"),
    current,
    ...waitingOf("tree"),
    source?.isTable ? source : undefined,
  ];
}

const lacksTaxonomy = ["no-taxonomy", "no-species-placed"];

/** `read` is the tree, if it has been read already. */
export async function openSource(source: TreeSource, read?: LoadedTree): Promise<boolean> {
  const opened = await task.run(`Reading ${source.name}`, async (onProgress) => {
    const tree =
      read ??
      (await orWait(
        { ...source, kind: "tree" },
        lacksTaxonomy,
        readTree(withTaxonomy(source), onProgress),
      ));
    const others = tablesAtHand().filter((table) => table?.content !== source.content);
    return { loaded: tree, metadata: await firstFitting(tree, others) };
  });
  if (!opened) return false;
  replace(`opening ${source.name}`, {
    ...forNewTree(),
    ...opened,
    settings: carriedOver(opened.loaded.summary.tips),
    waiting: waitingWithout(opened.metadata).filter(({ content }) => content !== source.content),
    notices: opened.metadata?.content
      ? [`${opened.metadata.name} names tips of this tree, so it is used with it.`]
      : [],
  });
  if (!(await applyWaitingSettings())) await sample();
  return true;
}

export function copied(file: File): Promise<InputFile | undefined> {
  return task.run(`Reading ${file.name}`, () => copyOf(file));
}

/** Opens a tree, and samples it. */
export async function openFile(file: File): Promise<boolean> {
  const copy = await copied(file);
  return copy !== undefined && openSource(copy);
}

/** What a link says beyond its example. */
export interface ExampleRun {
  settings?: SampleSettings;
  options?: ReadTreeOptions;
  pinned?: SampleSettings;
  notices?: string[];
  drawNumber?: number;
}

export async function openExample(id: ExampleId, given: ExampleRun = {}): Promise<boolean> {
  const { title, k } = examples[id];
  const { settings: { seed, ...chosen } = {}, options, pinned = {}, notices = [] } = given;
  const opened = await task.run(`Reading ${title}`, async (onProgress, checkWanted) => {
    const [source, table] = await Promise.all([exampleSource(id), exampleTable(id)]);
    checkWanted();
    const tree = await readTree({ ...source, options }, onProgress);
    return { loaded: tree, metadata: await readTable(tree, table) };
  });
  if (!opened) return false;
  replace(`opening ${title}`, {
    ...forNewTree(),
    ...opened,
    settings: withoutUnset({ k, ...chosen }),
    pinned,
    notices,
  });
  // A link's seed serves for its first draw, and the button then draws afresh.
  await sample({ seed }, given.drawNumber);
  return true;
}

export async function openTableSource(file: InputFile): Promise<boolean> {
  const tree = loaded.peek();
  const table = await task.run(`Reading ${file.name}`, () => {
    const lack = new InputError("There is no tree yet.", "no-matching-tips").inFile(file.name);
    const reading = tree ? readTable(tree, file) : Promise.reject(lack);
    return orWait({ ...file, kind: "table" }, [lack.code], reading);
  });
  if (!table) return false;
  replace(`opening ${file.name}`, { metadata: table });
  await applyWaitingSettings();
  return true;
}

/** Without a file, goes back to the tree's own annotations. */
export async function openTable(file?: File): Promise<boolean> {
  if (file) {
    const copy = await copied(file);
    return copy !== undefined && openTableSource(copy);
  }
  const tree = loaded.peek();
  const own =
    tree &&
    (await task.run("Reading the tree’s annotations", async () => ({
      metadata: await readTable(tree),
    })));
  if (own) replace("removing the table", own);
  return own !== undefined;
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
