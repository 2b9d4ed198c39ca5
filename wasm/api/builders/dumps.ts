// Taxonomies: NCBI's dump, its packed form, and the bundled one.
import * as v from "valibot";
import type { DumpReader, Taxonomy } from "#builders";
import { checked } from "../checked.js";
import { guard, ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { compressionOf, startsWith } from "../formats/containers.js";
import { type Content, utf8Bytes, utf8Pieces } from "../formats/content.js";
import {
  collect,
  itemsOf,
  open,
  orDamaged,
  type Pieces,
  piecesOf,
  streamOf,
} from "../formats/pieces.js";
import { type Builders, createBuilders } from "./built.js";
import type { TaxonomySource } from "./origin.js";

export const currentDump = "https://ftp.ncbi.nlm.nih.gov/pub/taxonomy/taxdump.tar.gz";

/** In the order of the core's `DumpFile`. */
const dumpFiles = ["nodes.dmp", "names.dmp", "merged.dmp"];

/** Its place in `dumpFiles`, or -1. */
export const dumpFileOf = (path: string): number =>
  dumpFiles.indexOf(path.replace(/^.*[/\\]|\.(gz|xz|zst|bz2)$/g, ""));

export interface LoadedTaxonomy {
  core: Builders;
  taxonomy: Taxonomy;
}

async function isPackedTaxonomy(content: Content): Promise<boolean> {
  const { decompressed } = await import("../formats/compression.js");
  const { start } = await decompressed(await open(piecesOf(content)));
  return startsWith(start, "phylodpp taxonomy ");
}

/** Whether a file is a taxonomy: a dump such as NCBI's `taxdump.tar.gz`, or a packed one. */
export async function isTaxdump(content: Content): Promise<boolean> {
  if (await isPackedTaxonomy(content)) return true;
  const { members } = await import("../formats/archives.js");
  for await (const { name } of members(content)) if (name.endsWith(".dmp")) return true;
  return false;
}

function reporting(content: Content, onProgress: OnProgress): ReadableStream<Uint8Array> {
  async function* pieces(): Pieces {
    let [done, reported] = [0, 0];
    for await (const piece of piecesOf(content)) {
      done += piece.length / content.length;
      if (done >= reported + 0.01 && done < 1) {
        reported = done;
        onProgress(done);
      }
      yield piece;
    }
  }
  return streamOf(pieces());
}

type DumpFiles = AsyncIterable<DumpMember> | DumpMember[];
interface DumpMember {
  name: string;
  modified?: Date;
  pieces: AsyncIterable<Uint8Array>;
}

export async function readDump(files: DumpFiles): Promise<LoadedTaxonomy> {
  const core = await createBuilders();
  const reader: DumpReader = new core.DumpReader();
  const seen = new Set<number>();
  let date = "";
  for await (const { name, modified, pieces } of files) {
    const file = dumpFileOf(name);
    if (file < 0) continue;
    if (seen.has(file)) {
      const advice = "Unpack it, and give the folder of the one that you mean.";
      throw new InputError(`The archive holds several taxonomies. ${advice}`, "bad-taxonomy");
    }
    seen.add(file);
    // Archives that are built to be reproducible date their files 1970 or 1980.
    if (file === 0 && modified && modified.getUTCFullYear() > 1990) {
      date = modified.toISOString().slice(0, 10);
    }
    for await (const piece of pieces) guard(core, () => reader.read(file, piece));
    guard(core, () => reader.endFile(file));
  }
  if (seen.size === 0) {
    const wanted = "NCBI's taxdump.tar.gz, or another with nodes.dmp and names.dmp in it";
    throw new InputError(`The taxonomy is not a dump. Give ${wanted}.`, "bad-taxonomy");
  }
  const taxonomy = guard(core, () => reader.finish());
  taxonomy.date = date;
  return { core, taxonomy };
}

async function bundled(): Promise<Uint8Array> {
  const { default: url } = await import("#taxonomy");
  if (!url) {
    throw new InputError(
      "To read this as species takes a taxonomy, which this copy of the page leaves out. " +
        `Download ${currentDump} and drop it here.`,
      "no-taxonomy",
    );
  }
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok && response.body) return collect(itemsOf(response.body));
  throw new InputError("The taxonomy could not be fetched. Check the connection.", "not-fetched");
}

type ByteTransform = ReadableWritablePair<Uint8Array, Uint8Array>;

const through = (content: Content, transform: ByteTransform): Promise<Uint8Array> =>
  collect(orDamaged("gzip", itemsOf(streamOf(piecesOf(content)).pipeThrough(transform))));

/** The platform's own gzip takes a quarter off the time to place a list of species. */
const unzipped = (packed: Content): Promise<Uint8Array> =>
  typeof packed !== "string" && compressionOf(packed) === "gzip"
    ? through(packed, new DecompressionStream("gzip") as ByteTransform)
    : utf8Bytes(packed);

/** Without a source, the bundled taxonomy. */
export async function loadTaxonomy(
  given?: TaxonomySource,
  onProgress: OnProgress = ignoreProgress,
): Promise<LoadedTaxonomy> {
  const source = given ?? (await bundled());
  if (typeof source !== "string" && !(source instanceof Uint8Array)) {
    return readDump(
      Object.entries(source).map(([name, content]) => ({ name, pieces: utf8Pieces(content) })),
    );
  }
  if (!(await isPackedTaxonomy(source))) {
    const { members } = await import("../formats/archives.js");
    return readDump(members(reporting(source, onProgress)));
  }
  const [core, packed] = await Promise.all([createBuilders(), unzipped(source)]);
  return { core, taxonomy: guard(core, () => core.unpackTaxonomy(packed)) };
}

export interface PackOptions {
  /** As YYYY, YYYY-MM or YYYY-MM-DD. Default: the date of `nodes.dmp` in the archive. */
  date?: string;
  onProgress?: OnProgress;
}

const packOptions = v.strictObject({
  date: v.optional(v.string()),
  onProgress: v.optional(v.function()),
});

/** What placing species needs of a dump, in a file that is small and quick to load. */
export async function packTaxonomy(
  dump: TaxonomySource,
  options: PackOptions = {},
): Promise<Uint8Array> {
  const { date } = checked(packOptions, options, "The options");
  if (date !== undefined && !/^\d{4}(-\d\d){0,2}$/.test(date)) {
    const message = `The date must be like 2025, 2025-06 or 2025-06-30, not "${date}".`;
    throw new InputError(message, "bad-option", { option: "date" });
  }
  const { core, taxonomy } = await loadTaxonomy(dump, options.onProgress);
  if (date !== undefined) taxonomy.date = date;
  const plain = guard(core, () => taxonomy.pack());
  const packed = await through(plain, new CompressionStream("gzip") as ByteTransform);
  options.onProgress?.(1);
  return packed;
}
