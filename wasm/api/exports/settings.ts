// The settings file: all that it takes to repeat a run, and enough to notice other inputs.
import * as v from "valibot";
import { checked } from "../checked.js";
import { InputError } from "../errors.js";
import { type Content, readJson } from "../formats/content.js";
import { type Metadata, rawColumn, treeMetadata } from "../formats/metadata.js";
import { misreadNotice, type TreeChoice, treeOptions } from "../formats/read-tree.js";
import { counted, inQuotes } from "../formats/wording.js";
import { hasQuotas } from "../sampling/constraints.js";
import { savedOptions, settingsShape } from "../sampling/shape.js";
import type { SampleSettings } from "../sampling/types.js";
import { type Tree, withTree } from "../tree.js";
import { migrateSettings, noticesForTree } from "./migration.js";
import { type Run, version } from "./run.js";

export interface SavedSettings {
  /** The version of the file. Its settings have been brought up to date. */
  version: number;
  settings: SampleSettings;
  tree: { fingerprint: string; tips: number } & TreeChoice;
  /** Of the columns that the settings use, if any. */
  metadata?: { fingerprint: string; columns: string[] };
  /** Which of several draws was shown, from 1. */
  draw?: number;
  /** Where the picks may differ from those that were saved. */
  notices: string[];
}

const format = "phylodpp settings";
const formatVersion = 2;

const number = v.optional(v.number());
const text = v.optional(v.string());
const heading = v.object({ format: v.literal(format), version: v.number() });
const treeEntries = {
  tree: number,
  clade: v.optional(v.union([v.string(), v.number()])),
  from: text,
  speciesColumn: text,
};
const body = v.object({
  settings: settingsShape,
  tree: v.strictObject({ fingerprint: v.string(), tips: v.number(), ...treeEntries }),
  metadata: v.optional(
    v.strictObject({ fingerprint: v.string(), columns: v.optional(v.array(v.string())) }),
  ),
  draw: number,
});

function treeFingerprint(tree: Tree): string {
  return withTree(tree, (core, file) => core.treeFingerprint(file));
}

/** By tip, so that sorting the table or adding a column changes nothing. */
function metadataFingerprint(tree: Tree, columns: string[], metadata = treeMetadata(tree)): string {
  const cells = JSON.stringify(columns.map((name) => rawColumn(metadata, name)));
  return withTree(tree, (core) => core.textFingerprint(cells));
}

/** The settings as JSON, with the defaults that the run chose written out. */
export function settingsFile({ tree, settings, result, metadata, draw = 0 }: Run): string {
  const { method, kernel, lengths, seed, balance, facts } = result;
  // Under limits, naming the steps would ask for a chain where the draw can be exact.
  const steps = hasQuotas(settings) ? settings.steps : (result.steps ?? settings.steps);
  const used: Record<string, unknown> = {
    ...settings,
    method,
    kernel,
    lengths,
    seed,
    steps,
    balance,
  };
  const { columns } = facts;
  const file = {
    format,
    version: formatVersion,
    writtenBy: `phylodpp ${version}`,
    settings: Object.fromEntries(savedOptions.map(({ name }) => [name, used[name]])),
    tree: {
      fingerprint: treeFingerprint(tree),
      tips: tree.tips,
      ...v.parse(v.object(treeEntries), treeOptions(tree)),
    },
    ...(columns.length > 0 && {
      metadata: { fingerprint: metadataFingerprint(tree, columns, metadata), columns },
    }),
    ...(draw > 0 && { draw: draw + 1 }),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Version 1 did not list its columns, and always took a file's first tree. */
function fromVersion1(old: SavedSettings): SavedSettings {
  const { weight, groupBy, keep, exclude } = old.settings;
  const tested = [keep, exclude].flatMap((choice) => choice?.where ?? []);
  const names = [weight, groupBy, ...tested.map(({ column }) => column)].flat();
  const columns = [...new Set(names.filter((name) => name !== undefined))];
  return {
    ...old,
    ...migrateSettings(old.settings),
    tree: { ...old.tree, tree: old.tree.tree ?? 1 },
    metadata: old.metadata && { ...old.metadata, columns },
  };
}

export async function readSettings(content: Content): Promise<SavedSettings> {
  const file = await readJson(content, "This is not a settings file");
  if (!v.is(heading, file)) {
    throw new InputError("This is not a phylodpp settings file.", "not-settings");
  }
  const { version } = file;
  if (version !== 1 && version !== formatVersion) {
    throw new InputError(
      `The settings file is of version ${version}. This phylodpp reads versions 1 and ${formatVersion}.`,
      "settings-version",
      { version },
    );
  }
  const saved = {
    ...checked(body, file, "The settings file"),
    version,
    notices: [],
  } as SavedSettings;
  return version === 1 ? fromVersion1(saved) : saved;
}

function differenceFrom(saved: SavedSettings, tree: Tree, metadata?: Metadata): string | undefined {
  if (treeFingerprint(tree) !== saved.tree.fingerprint) {
    const how =
      saved.tree.tips === tree.tips
        ? "the shape, names or lengths differ"
        : `that had ${counted(saved.tree.tips, "tip")} and this has ${counted(tree.tips, "tip")}`;
    return `The settings were saved with a different tree: ${how}.`;
  }
  if (!saved.metadata) return undefined;
  const { columns = [], fingerprint } = saved.metadata;
  const named = columns.map(inQuotes).join(", ");
  try {
    if (metadataFingerprint(tree, columns, metadata) === fingerprint) return undefined;
  } catch (error) {
    if (!(error instanceof InputError && error.code === "unknown-column")) throw error;
    return `The settings were saved with metadata, and need its ${named}.`;
  }
  return `The settings were saved with different metadata: the values in ${named} differ.`;
}

/**
 * `differences` rule the settings out for these inputs. `notices` say where the picks may differ,
 * as they do for a file that the release which saved the settings read wrongly.
 */
export function compareWithSaved(
  saved: SavedSettings,
  tree: Tree,
  metadata?: Metadata,
): { differences: string[]; notices: string[] } {
  const difference = differenceFrom(saved, tree, metadata);
  const excuse = difference && saved.version === 1 ? misreadNotice(tree) : undefined;
  return {
    differences: difference && !excuse ? [difference] : [],
    notices: [
      ...saved.notices,
      ...(excuse ? [excuse] : []),
      ...(saved.version === 1 ? noticesForTree(saved.settings, tree) : []),
    ],
  };
}

/** How the inputs differ from those that the settings were saved with; empty if they do not. */
export function differencesFromSaved(
  saved: SavedSettings,
  tree: Tree,
  metadata?: Metadata,
): string[] {
  return compareWithSaved(saved, tree, metadata).differences;
}
