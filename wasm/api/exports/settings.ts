// The settings file: all that it takes to repeat a run, and enough to notice other inputs.
import * as v from "valibot";
import { InputError } from "../errors.js";
import { type Content, readJson } from "../formats/content.js";
import { type Metadata, textColumn, treeMetadata } from "../formats/metadata.js";
import { treeOptions } from "../formats/read-tree.js";
import { counted, inQuotes } from "../formats/wording.js";
import { kernels, methods, type SampleSettings } from "../sampling/types.js";
import { type Tree, withTree } from "../tree.js";
import { type Run, version } from "./run.js";

export interface SavedSettings {
  settings: SampleSettings;
  /** `tree` and `clade` are the options to read the tree with. */
  tree: { fingerprint: string; tips: number; tree?: number; clade?: string };
  /** Of the columns that the settings use, if any. */
  metadata?: { fingerprint: string };
}

const format = "phylodpp settings";
const formatVersion = 1;

const number = v.optional(v.number());
const text = v.optional(v.string());
const flag = v.optional(v.boolean());
const clades = v.optional(v.array(v.union([v.string(), v.number()])));
const tipChoice = v.optional(
  v.strictObject({
    names: v.optional(v.array(v.string())),
    pattern: text,
    where: v.optional(v.array(v.strictObject({ column: v.string(), value: v.string() }))),
    clades,
  }),
);
const settingsEntries = {
  k: number,
  method: v.optional(v.picklist(methods)),
  kernel: v.optional(v.picklist(kernels)),
  seed: number,
  draws: number,
  steps: number,
  strength: number,
  radius: number,
  binary: flag,
  lengths: v.optional(v.picklist(["given", "even", "unit"])),
  balance: number,
  keep: tipChoice,
  exclude: tipChoice,
  ignoreExcluded: flag,
  weight: text,
  groupBy: text,
  groupClades: clades,
  minPerGroup: number,
  maxPerGroup: number,
  quotas: v.optional(v.record(v.string(), v.strictObject({ min: number, max: number }))),
} satisfies Record<keyof SampleSettings, unknown>;

const heading = v.object({ format: v.literal(format), version: v.number() });
const body = v.object({
  settings: v.strictObject(settingsEntries),
  tree: v.strictObject({ fingerprint: v.string(), tips: v.number(), tree: number, clade: text }),
  metadata: v.optional(v.strictObject({ fingerprint: v.string() })),
});

function treeFingerprint(tree: Tree): string {
  return withTree(tree, (core, file) => core.treeFingerprint(file));
}

function columnsUsed({ weight, groupBy, keep, exclude }: SampleSettings): string[] {
  const tested = [keep, exclude].flatMap((choice) => choice?.where ?? []);
  const names = [weight, groupBy, ...tested.map(({ column }) => column)];
  return [...new Set(names.filter((name) => name !== undefined))];
}

/** By tip, so that sorting the table or adding a column changes nothing. */
function metadataFingerprint(tree: Tree, columns: string[], metadata = treeMetadata(tree)): string {
  const cells = JSON.stringify(columns.map((name) => textColumn(metadata, name)));
  return withTree(tree, (core) => core.textFingerprint(cells));
}

/** The settings as JSON, with the defaults that the run chose written out. */
export function settingsFile({ tree, settings, result, metadata }: Run): string {
  const { method, kernel, seed, steps = settings.steps } = result;
  const columns = columnsUsed(settings);
  const saved: SavedSettings = {
    settings: v.parse(v.object(settingsEntries), { ...settings, method, kernel, seed, steps }),
    tree: { fingerprint: treeFingerprint(tree), tips: tree.tips, ...treeOptions(tree) },
  };
  if (columns.length > 0) {
    saved.metadata = { fingerprint: metadataFingerprint(tree, columns, metadata) };
  }
  const file = { format, version: formatVersion, writtenBy: `phylodpp ${version}`, ...saved };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export async function readSettings(content: Content): Promise<SavedSettings> {
  const file = await readJson(content, "This is not a settings file");
  if (!v.is(heading, file)) throw new InputError("This is not a phylodpp settings file.");
  if (file.version !== formatVersion) {
    throw new InputError(
      `The settings file is of version ${file.version}. This phylodpp reads version ${formatVersion}.`,
    );
  }
  const parsed = v.safeParse(body, file);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const fault = issue.expected === "never" ? "There is no such setting" : issue.message;
  throw new InputError(`The settings file is wrong at ${v.getDotPath(issue)}. ${fault}.`);
}

/** How the inputs differ from those that the settings were saved with; empty if they do not. */
export function differencesFromSaved(
  saved: SavedSettings,
  tree: Tree,
  metadata?: Metadata,
): string[] {
  if (treeFingerprint(tree) !== saved.tree.fingerprint) {
    const how =
      saved.tree.tips === tree.tips
        ? "the shape, names or lengths differ"
        : `that had ${counted(saved.tree.tips, "tip")} and this has ${counted(tree.tips, "tip")}`;
    return [`The settings were saved with a different tree: ${how}.`];
  }
  const columns = columnsUsed(saved.settings);
  if (!saved.metadata) return [];
  const named = columns.map(inQuotes).join(", ");
  try {
    if (metadataFingerprint(tree, columns, metadata) === saved.metadata.fingerprint) return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [`The settings were saved with metadata, and need its ${named}.`];
  }
  return [`The settings were saved with different metadata: the values in ${named} differ.`];
}
