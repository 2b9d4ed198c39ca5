// From a command's options to a request, with the files that they name.
import { createReadStream } from "node:fs";
import { InputError } from "../api/errors.js";
import type { Metadata } from "../api/formats/metadata.js";
import {
  type OptionInfo,
  optionTable,
  type SampleSettings,
  type TipChoice,
} from "../api/sampling/types.js";
import type { Tree } from "../api/tree.js";
import { aboutFile, inputPaths, loadTree, readInput, type TreeOptions } from "./input.js";
import { printNotices } from "./output.js";
import { attributeOf } from "./request-flags.js";

export { addRequestOptions } from "./request-flags.js";

export type RequestOptions = TreeOptions & { metadata?: string; settings?: string; json?: boolean };

export interface Inputs {
  tree: Tree;
  settings: SampleSettings;
  metadata?: Metadata;
  /** The one of several draws that a settings file names, from 0. */
  draw?: number;
}

type Values = Record<string, unknown>;

async function namesIn(tree: Tree, paths: string[]): Promise<string[]> {
  const { readTipList } = await import("../api/formats/tip-list.js");
  const lists: string[][] = [];
  for (const path of paths) {
    const names = await readInput(path, (bytes) => readTipList(bytes, tree));
    if (names.length === 0) printNotices([`${path} holds no names.`]);
    lists.push(names);
  }
  return lists.flat();
}

async function choiceOf(tree: Tree, values: Values, name: string): Promise<TipChoice | undefined> {
  const lists = values[name] as string[] | undefined;
  const choice = {
    names: lists && (await namesIn(tree, lists)),
    pattern: values[`${name}Pattern`],
    where: values[`${name}Where`],
    clades: values[`${name}Clade`],
  };
  return Object.values(choice).some((part) => part !== undefined)
    ? (choice as TipChoice)
    : undefined;
}

async function settingOf(tree: Tree, values: Values, option: OptionInfo): Promise<unknown> {
  const value = values[attributeOf(option)];
  if (option.kind === "tips") return choiceOf(tree, values, option.name);
  if (option.kind !== "shares" || typeof value !== "string" || option.choices?.includes(value))
    return value;
  const { readShares } = await import("../api/formats/shares.js");
  return readInput(value, (bytes) => readShares(bytes, values.groupBy as string[] | undefined));
}

async function settingsOf(tree: Tree, options: RequestOptions): Promise<SampleSettings> {
  const settings: Values = {};
  for (const option of optionTable) {
    const value = await settingOf(tree, { ...options }, option);
    if (value !== undefined) settings[option.name] = value;
  }
  return settings;
}

async function loadMetadata(tree: Tree, path?: string): Promise<Metadata | undefined> {
  if (path === undefined) return undefined;
  const { readMetadata } = await import("../api/formats/read-metadata.js");
  if (path === "-") return readInput(path, (bytes) => readMetadata(tree, bytes));
  // In pieces, which saves holding a large table twice.
  const { Readable } = await import("node:stream");
  inputPaths.add(path);
  return aboutFile(path, () =>
    readMetadata(
      tree,
      Readable.toWeb(
        createReadStream(path, { highWaterMark: 2 ** 20 }),
      ) as ReadableStream<Uint8Array>,
    ),
  );
}

/** What a run chose for itself gives way to a change that it no longer suits. */
function overridden(saved: SampleSettings, changes: SampleSettings): SampleSettings {
  const settings = { ...saved, ...changes };
  const differs = (name: keyof SampleSettings): boolean => settings[name] !== saved[name];
  if (differs("method") || differs("k") || differs("strength")) settings.steps = changes.steps;
  if (differs("method")) settings.balance = changes.balance;
  if (changes.extra !== undefined || changes.budget !== undefined) settings.k = changes.k;
  return settings;
}

export async function loadInputs(path: string, options: RequestOptions): Promise<Inputs> {
  if (options.settings === undefined) {
    const tree = await loadTree(path, options);
    const settings = await settingsOf(tree, options);
    if (settings.ignoreExcluded && !settings.exclude) {
      throw new InputError("--ignore-excluded needs tips to exclude.", "option-needs");
    }
    return { tree, settings, metadata: await loadMetadata(tree, options.metadata) };
  }
  const { readSettings, compareWithSaved } = await import("../api/exports/settings.js");
  const saved = await readInput(options.settings, readSettings);
  const tree = await loadTree(path, { ...saved.tree, ...options });
  const metadata = await loadMetadata(tree, options.metadata);
  const {
    differences: [difference],
    notices,
  } = compareWithSaved(saved, tree, metadata);
  if (difference) throw new InputError(difference, "other-inputs").inFile(options.settings);
  printNotices(notices);
  const settings = overridden(saved.settings, await settingsOf(tree, options));
  const draw = saved.draw && saved.draw <= (settings.draws ?? 1) ? saved.draw - 1 : undefined;
  return { tree, settings, metadata, draw };
}
