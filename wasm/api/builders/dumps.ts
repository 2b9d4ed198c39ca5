// Taxonomies: NCBI's dump, its packed form, and the bundled one.
import * as v from "valibot";
import type { DumpReader, Taxonomy } from "#builders";
import { checked } from "../checked.js";
import { guard, ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { compressionOf, startsWith } from "../formats/containers.js";
import { type Content, utf8Pieces } from "../formats/content.js";
import {
  checkSize,
  collect,
  itemsOf,
  mostBytes,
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

let lastCore: WeakRef<Builders> | undefined;

/**
 * The garbage collector is slow to free an instance, so one that is still there is used again.
 * Whatever is made in it must therefore be deleted.
 */
async function taxonomyCore(): Promise<Builders> {
  const core = lastCore?.deref() ?? (await createBuilders());
  lastCore = new WeakRef(core);
  return core;
}

/** Runs `calls` on a taxonomy, and frees it. */
export function usingUp<Result>(
  { core, taxonomy }: LoadedTaxonomy,
  calls: (taxonomy: Taxonomy) => Result,
): Result {
  try {
    return guard(core, () => calls(taxonomy));
  } finally {
    taxonomy.delete();
  }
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

async function readFiles(core: Builders, reader: DumpReader, files: DumpFiles): Promise<Taxonomy> {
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
  return taxonomy;
}

export async function readDump(files: DumpFiles): Promise<LoadedTaxonomy> {
  const core = await taxonomyCore();
  const reader = new core.DumpReader();
  return { core, taxonomy: await readFiles(core, reader, files).finally(() => reader.delete()) };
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

const through = (pieces: Pieces, transform: ByteTransform): Pieces =>
  orDamaged("gzip", itemsOf(streamOf(pieces).pipeThrough(transform)));

async function readPacked(source: Content): Promise<LoadedTaxonomy> {
  const core = await taxonomyCore();
  const isGzip = typeof source !== "string" && compressionOf(source) === "gzip";
  // The platform's own gzip takes a quarter off the time to place a list of species.
  const pieces = isGzip
    ? through(piecesOf(source), new DecompressionStream("gzip") as ByteTransform)
    : utf8Pieces(source);
  // A gzip file ends in its size when unpacked.
  const room = isGzip
    ? new DataView(Uint8Array.from(source.subarray(-4)).buffer).getUint32(0, true)
    : 0;
  const packed = guard(core, () => new core.Packed(room < mostBytes ? room : 0));
  try {
    let size = 0;
    for await (const piece of pieces) {
      size += piece.length;
      checkSize(size);
      guard(core, () => packed.append(piece));
    }
    return { core, taxonomy: guard(core, () => packed.unpack()) };
  } finally {
    packed.delete();
  }
}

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
  return readPacked(source);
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
  const packed = usingUp(await loadTaxonomy(dump, options.onProgress), (taxonomy) => {
    if (date !== undefined) taxonomy.date = date;
    return taxonomy.pack();
  });
  async function* pieces(): Pieces {
    const size = 2 ** 16;
    for (let at = 0; packed.piece(at, 1).length > 0; at += size) yield packed.piece(at, size);
  }
  const gzip = new CompressionStream("gzip") as ByteTransform;
  const bytes = await collect(through(pieces(), gzip)).finally(() => packed.delete());
  options.onProgress?.(1);
  return bytes;
}
