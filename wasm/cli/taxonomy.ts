// Taxonomies on disk, and the command that packs one.
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { TaxonomySource } from "../api/builders/origin.js";
import { InputError } from "../api/errors.js";
import { aboutFile, inputPaths, readInput } from "./input.js";
import { showProgress } from "./output.js";
import { finalPath, writeFiles } from "./write-files.js";

/** The dump at `path`, which is an archive, a packed taxonomy or a folder. */
export async function taxonomyAt(path: string): Promise<TaxonomySource> {
  const isFolder = path !== "-" && (await aboutFile(path, () => statSync(path).isDirectory()));
  if (!isFolder) return readInput(path, (bytes) => bytes);
  const { dumpFileOf } = await import("../api/builders/dumps.js");
  const { Readable } = await import("node:stream");
  const names = await aboutFile(path, () => readdirSync(path));
  const files: Record<string, ReadableStream<Uint8Array>> = {};
  for (const name of names.filter((each) => dumpFileOf(each) >= 0)) {
    inputPaths.add(join(path, name));
    files[name] = Readable.toWeb(createReadStream(join(path, name))) as ReadableStream<Uint8Array>;
  }
  if (Object.keys(files).length > 0) return files;
  throw new InputError(`${path}: the folder has no nodes.dmp or names.dmp.`, "bad-taxonomy");
}

async function pack(path: string, { out, date }: { out: string; date?: string }): Promise<void> {
  const { packTaxonomy } = await import("../api/builders/dumps.js");
  const dump = await taxonomyAt(path);
  if ([...inputPaths].some((input) => finalPath(input) === finalPath(out))) {
    throw new InputError(`${out} is the dump itself. Give --out another name.`, "cannot-write");
  }
  const packed = await aboutFile(path, () =>
    packTaxonomy(dump, { date, onProgress: showProgress }),
  );
  await writeFiles([{ path: out, bytes: packed }]);
}

export function addTaxonomyCommand(program: Command): void {
  program
    .command("taxonomy")
    .description("pack a taxonomy dump into a small file that loads quickly")
    .argument("<dump>", "NCBI's taxdump.tar.gz, or its folder")
    .requiredOption("--out <file>", "where to write it; data/ncbi.taxonomy is the bundled one")
    .option("--date <date>", "the dump's date, which results name (default: from the archive)")
    .action(pack);
}
