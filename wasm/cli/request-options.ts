// The options that make up a request, and the files behind them.
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../api/errors.js";
import type { Metadata } from "../api/formats/metadata.js";
import { readTipList } from "../api/formats/tip-list.js";
import {
  kernels,
  methods,
  type Quota,
  type SampleSettings,
  type TipChoice,
} from "../api/sampling/types.js";
import type { Tree } from "../api/tree.js";
import { loadTree, readInput, type TreeOptions } from "./input.js";
import { parseNumber } from "./numbers.js";
import { printNotices } from "./output.js";

type Purpose = "keep" | "exclude";
type ChoiceOptions = { [Name in `${Purpose}Pattern`]?: string } & {
  [Name in `${Purpose}Where`]?: TipChoice["where"];
} & { [Name in Purpose | `${Purpose}Clade`]?: string[] };

export type RequestOptions = TreeOptions &
  ChoiceOptions &
  Omit<SampleSettings, Purpose | "groupClades" | "quotas"> & {
    metadata?: string;
    settings?: string;
    groupClade?: string[];
    quota?: Record<string, Quota>;
    json?: boolean;
  };

export interface Inputs {
  tree: Tree;
  settings: SampleSettings;
  metadata?: Metadata;
}

const repeatable = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function onePattern(text: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give one pattern: join them with |.");
  return text;
}

function parseWhere(text: string, earlier: TipChoice["where"] = []): TipChoice["where"] {
  const [, column, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (column === undefined || value === undefined)
    throw new InvalidArgumentError("Write it as COLUMN=VALUE.");
  return [...earlier, { column, value }];
}

function parseQuota(text: string, earlier?: Record<string, Quota>): Record<string, Quota> {
  const [, group, min, max] = /^(.+)=(\d*):(\d*)$/s.exec(text) ?? [];
  if (group === undefined)
    throw new InvalidArgumentError("Write it as GROUP=MIN:MAX, GROUP=MIN: or GROUP=:MAX.");
  return {
    ...earlier,
    [group]: { min: min ? Number(min) : undefined, max: max ? Number(max) : undefined },
  };
}

export function addKernelOption(command: Command): Command {
  return command
    .option("--kernel <name>", `${kernels.join(", ")} (default: auto)`)
    .option("--lengths <name>", "given, even or unit");
}

export function addSizeOption(command: Command): Command {
  return command.option("-k <number>", "how many tips, kept ones included", parseNumber);
}

export function addChainOptions(command: Command): Command {
  return command
    .option("--seed <number>", "default: one is picked and reported", parseNumber)
    .option("--draws <number>", "independent replicates", parseNumber)
    .option("--steps <number>", "lazy steps of the chain (default: enough to mix)", parseNumber)
    .option("--strength <number>", "sample det^strength with the chain (default: 1)", parseNumber);
}

export function addMethodOptions(command: Command): Command {
  return command
    .option("--method <name>", `${methods.join(", ")} (default: exact)`)
    .option("--radius <distance>", "medoids and cover: a tip this near costs nothing", parseNumber)
    .option("--balance <share>", "balanced: from 0 to 1", parseNumber)
    .option("--binary", "medoids: count the tips beyond the radius")
    .option("--settings <file>", "repeat a saved run; other options override it");
}

function addChoiceOptions(command: Command, purpose: Purpose): Command {
  return command
    .option(
      `--${purpose} <file>`,
      `${purpose} these tips, one name a line (repeatable)`,
      repeatable,
    )
    .option(`--${purpose}-pattern <regex>`, "...those whose names match", onePattern)
    .option(
      `--${purpose}-where <column=value>`,
      "...those with this value (repeatable)",
      parseWhere,
    )
    .option(`--${purpose}-clade <label>`, "...this clade (repeatable)", repeatable);
}

export function addExclusionOptions(command: Command): Command {
  return addChoiceOptions(command.optionsGroup("Constraints:"), "exclude")
    .option("--ignore-excluded", "leave excluded tips out of the scores too")
    .option("--metadata <file>", "a table with a row for each tip");
}

export function addTipOptions(command: Command): Command {
  return addChoiceOptions(addExclusionOptions(command), "keep").option(
    "--weight <column>",
    "the tips' weights",
  );
}

export function addGroupOptions(command: Command): Command {
  return command
    .option("--group-by <column>", "the groups for the limits below")
    .option("--group-clade <label>", "...or a clade as a group (repeatable)", repeatable)
    .option("--min-per-group <number>", "at least this many from each group", parseNumber)
    .option("--max-per-group <number>", "at most this many from each group", parseNumber)
    .option("--quota <group=min:max>", "one group's own limits (repeatable)", parseQuota);
}

async function namesIn(tree: Tree, paths: string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const path of paths) {
    const names = await readInput(path, (bytes) => readTipList(bytes, tree));
    if (names.length === 0) printNotices([`${path} holds no names.`]);
    lists.push(names);
  }
  return lists.flat();
}

async function choiceOf(
  tree: Tree,
  options: RequestOptions,
  purpose: Purpose,
): Promise<TipChoice | undefined> {
  const lists = options[purpose];
  const choice: TipChoice = {
    names: lists && (await namesIn(tree, lists)),
    pattern: options[`${purpose}Pattern`],
    where: options[`${purpose}Where`],
    clades: options[`${purpose}Clade`],
  };
  return Object.values(choice).some((part) => part !== undefined) ? choice : undefined;
}

async function settingsOf(tree: Tree, options: RequestOptions): Promise<SampleSettings> {
  const { k, method, kernel, seed, draws, steps, strength, radius, binary } = options;
  const { ignoreExcluded, weight, groupBy, minPerGroup, maxPerGroup } = options;
  const settings: SampleSettings = {
    ...{ k, method, kernel, seed, draws, steps, strength, radius, binary },
    ...{ ignoreExcluded, weight, groupBy, minPerGroup, maxPerGroup },
    keep: await choiceOf(tree, options, "keep"),
    exclude: await choiceOf(tree, options, "exclude"),
    lengths: options.lengths,
    balance: options.balance,
    groupClades: options.groupClade,
    quotas: options.quota,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

async function loadMetadata(tree: Tree, path?: string): Promise<Metadata | undefined> {
  if (path === undefined) return undefined;
  const { readMetadata } = await import("../api/formats/read-metadata.js");
  return readInput(path, (bytes) => readMetadata(tree, bytes));
}

/** A saved number of steps suits only the method, k and strength that it was saved with. */
function overridden(saved: SampleSettings, changes: SampleSettings): SampleSettings {
  const settings = { ...saved, ...changes };
  const isSameChain = (["method", "k", "strength"] as const).every(
    (name) => settings[name] === saved[name],
  );
  return isSameChain ? settings : { ...settings, steps: changes.steps };
}

export async function loadInputs(path: string, options: RequestOptions): Promise<Inputs> {
  if (options.settings === undefined) {
    const tree = await loadTree(path, options);
    const settings = await settingsOf(tree, options);
    if (settings.ignoreExcluded && !settings.exclude) {
      throw new InputError("--ignore-excluded needs tips to exclude.");
    }
    return { tree, settings, metadata: await loadMetadata(tree, options.metadata) };
  }
  const { readSettings, differencesFromSaved } = await import("../api/exports/settings.js");
  const saved = await readInput(options.settings, readSettings);
  const tree = await loadTree(path, { ...saved.tree, ...options });
  const metadata = await loadMetadata(tree, options.metadata);
  const [difference] = differencesFromSaved(saved, tree, metadata);
  if (difference) throw new InputError(`${options.settings}: ${difference}`);
  return { tree, settings: overridden(saved.settings, await settingsOf(tree, options)), metadata };
}
