// The zip that "Download all" writes, and that restores the work. This runs in a worker.

import * as v from "valibot";
import { InputError } from "#api";
import { collect } from "../../../lib/api/formats/pieces.js";
import { manifestName, settingsName } from "./work-names.js";

/** An input's name as the user knew it, and its place in the zip. */
const stored = v.object({ name: v.string(), path: v.string() });

const manifestSchema = v.object({
  format: v.literal("phylodpp workspace"),
  version: v.literal(1),
  /** Where the tree is an example, in place of a file. */
  example: v.optional(v.string()),
  tree: v.optional(stored),
  /** The one that the tree was built with. */
  taxonomy: v.optional(stored),
  table: v.optional(stored),
  exampleTable: v.optional(v.boolean()),
  files: v.record(v.string(), stored),
  /** The settings that the user set. The others in the settings file only repeat the run. */
  chosen: v.array(v.string()),
  cladeNames: v.record(v.string(), v.string()),
  views: v.record(v.string(), v.unknown()),
});

export type Manifest = v.InferOutput<typeof manifestSchema>;

export interface SavedWork {
  manifest: Manifest;
  settings: Uint8Array;
  /** The inputs, by path. */
  contents: Record<string, Uint8Array>;
}

export async function zipFiles(paths: string[], contents: Uint8Array[]): Promise<Uint8Array> {
  const { zipSync } = await import("fflate");
  return zipSync(Object.fromEntries(paths.map((path, at) => [path, contents[at] as Uint8Array])));
}

async function unzip(
  zip: Uint8Array,
  isWanted: (path: string) => boolean,
): Promise<Record<string, Uint8Array>> {
  const { members } = await import("../../../lib/api/formats/archives.js");
  const found: [string, Uint8Array][] = [];
  for await (const { name, pieces } of members(zip)) {
    if (isWanted(name)) found.push([name, await collect(pieces)]);
  }
  return Object.fromEntries(found);
}

// Unpacking and packing again, as Safari and the Finder invite, puts everything into a folder.
const isManifest = (path: string): boolean => path.split("/").at(-1) === manifestName;

export async function holdsWork(bytes: Uint8Array): Promise<boolean> {
  const isZip = String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
  return isZip && Object.keys(await unzip(bytes, isManifest)).length > 0;
}

function manifestOf(bytes?: Uint8Array): Manifest {
  const text = v.pipe(v.string(), v.parseJson(), manifestSchema);
  const parsed = v.safeParse(text, new TextDecoder().decode(bytes));
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new InputError(
    `Its ${manifestName} is wrong at ${v.getDotPath(issue) ?? "its start"}. ${issue.message}.`,
  );
}

export async function readWork(zip: Uint8Array): Promise<SavedWork> {
  const [[path = "", text] = []] = Object.entries(await unzip(zip, isManifest));
  const manifest = manifestOf(text);
  const folder = path.slice(0, -manifestName.length);
  const inputs = [
    manifest.tree,
    manifest.taxonomy,
    manifest.table,
    ...Object.values(manifest.files),
  ];
  const paths = [settingsName, ...inputs.flatMap((input) => input?.path ?? [])];
  const found = await unzip(zip, (name) => paths.some((wanted) => name === folder + wanted));
  const contentOf = (wanted: string): [string, Uint8Array] => {
    const content = found[folder + wanted];
    if (!content) throw new InputError(`The zip file has lost its "${wanted}".`);
    return [wanted, content];
  };
  const { [settingsName]: settings, ...contents } = Object.fromEntries(paths.map(contentOf));
  return { manifest, settings: settings as Uint8Array, contents };
}
