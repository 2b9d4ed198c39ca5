// The options that write a sample's files, and the writing.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../api/errors.js";
import { type ExportFormat, exportFile, exportFormats } from "../api/exports/files.js";
import type { Run } from "../api/exports/run.js";
import { counted } from "../api/formats/wording.js";
import { aboutFile, inputPaths, inputTwice } from "./input.js";
import { printNotices } from "./output.js";
import { finalPath, statOf, writeFiles } from "./write-files.js";

export interface ExportOptions {
  fasta?: string;
  outDir?: string;
  [outFormat: `out${string}`]: string | undefined;
}

interface Output {
  format: ExportFormat;
  path: string;
}

const optionFor = ({ id, title }: ExportFormat): Option =>
  new Option(`--out-${id} <file>`, title.charAt(0).toLowerCase() + title.slice(1));

export function addExportOptions(command: Command): Command {
  command
    .optionsGroup("Files to write:")
    .option("--out-dir <folder>", "every file below that applies, under its usual name");
  for (const format of exportFormats) command.addOption(optionFor(format));
  return command
    .option("--fasta <file>", "the sequences to pick from, gzipped or not")
    .optionsGroup("Options:");
}

const identityOfFile = ({ dev, ino }: fs.Stats): string => `${dev}:${ino}`;

/** The same for every name of one file, whether or not the file exists yet. */
function identityOf(path: string): string {
  const file = path === "-" ? fs.fstatSync(0) : statOf(path);
  return file ? identityOfFile(file) : finalPath(path);
}

/** Above so many tips, files with a line for every tip are written only when asked for by name. */
const mostTipsForFolder = 100_000;

const isTooLargeForFolder = ({ wholeTree }: ExportFormat, { tree }: Pick<Run, "tree">): boolean =>
  tree.tips > mostTipsForFolder && wholeTree === true;

function leftOutNotices(outputs: Output[], run: Run): string[] {
  const options = exportFormats
    .filter((format) => isTooLargeForFolder(format, run) && !format.lacks?.(run))
    .filter((format) => !outputs.some((output) => output.format === format))
    .map(({ id }) => `--out-${id}`);
  if (options.length === 0) return [];
  const size = counted(run.tree.tips, "tip");
  return [
    `With ${size}, files on the whole tree are left out. To have them, add ${options.join(", ")}.`,
  ];
}

/** A file left from another run would pass for one of this run's. */
function checkFolder(folder: string, outputs: Output[]): void {
  if (statOf(folder)?.isDirectory() === false) throw new InputError(`${folder} is not a folder.`);
  const written = new Set(outputs.map(({ path }) => identityOf(path)));
  const stale = exportFormats
    .map(({ fileName }) => join(folder, fileName))
    .find((path) => fs.existsSync(path) && !written.has(identityOf(path)));
  if (stale === undefined) return;
  throw new InputError(
    `${stale} would not match this run's picks. Remove it, or choose another folder.`,
  );
}

function checkPlaces(outputs: Output[], { fasta, outDir }: ExportOptions): void {
  const refuse = (path: string, fault: string): never => {
    throw new InputError(path + fault, "cannot-write", { file: path });
  };
  const inputs = new Set([...inputPaths, ...(fasta === undefined ? [] : [fasta])].map(identityOf));
  const printedTo = fs.fstatSync(1);
  const taken = new Set(printedTo.isFile() ? [identityOfFile(printedTo)] : []);
  for (const { path } of outputs) {
    const identity = identityOf(path);
    if (inputs.has(identity)) refuse(path, " is an input, and is not overwritten.");
    if (taken.has(identity)) refuse(path, " is named for two outputs.");
    if (statOf(path)?.isDirectory()) refuse(path, " is a folder.");
    const folder = dirname(path);
    const isMade = outDir !== undefined && finalPath(folder) === finalPath(outDir);
    if (!isMade && !statOf(folder)?.isDirectory()) refuse(path, `: there is no folder ${folder}`);
    taken.add(identity);
  }
  if (outDir !== undefined) checkFolder(outDir, outputs);
}

/**
 * The files that the options ask for. Throws where they cannot all be written, so calling it
 * before a long run saves the wait.
 */
export function planExports(options: ExportOptions, run: Omit<Run, "result">): Output[] {
  const { fasta, outDir } = options;
  const planned = { ...run, sequences: fasta };
  const outputs = exportFormats.flatMap((format): Output[] => {
    const path = options[optionFor(format).attributeName() as `out${string}`];
    if (path === undefined && outDir === undefined) return [];
    const lacking = format.lacks?.(planned);
    if (path === undefined) {
      if (lacking || isTooLargeForFolder(format, run)) return [];
      return [{ format, path: join(outDir ?? "", format.fileName) }];
    }
    if (lacking) throw new InputError(`--out-${format.id} needs ${lacking}.`);
    if (path === "-") throw new InputError(`--out-${format.id} needs a file's name, not -.`);
    return [{ format, path }];
  });
  if (fasta !== undefined && !outputs.some(({ format }) => format.id === "fasta")) {
    throw new InputError("--fasta needs --out-fasta or --out-dir, for the picks' sequences.");
  }
  if (outputs.length === 0) return outputs;
  if (fasta === "-" && inputPaths.has(fasta)) throw new InputError(inputTwice);
  if (fasta !== undefined && fasta !== "-" && !fs.existsSync(fasta)) {
    throw new InputError(`${fasta}: no such file or directory`);
  }

  checkPlaces(outputs, options);
  return outputs;
}

async function contentOf({ id }: ExportFormat, run: Run, fasta?: string): Promise<Uint8Array> {
  const fromFasta = async (path: string): ReturnType<typeof exportFile> => {
    const { Readable } = await import("node:stream");
    const input = path === "-" ? process.stdin : fs.createReadStream(path);
    const sequences = Readable.toWeb(input) as ReadableStream<Uint8Array>;
    return exportFile(id, { ...run, sequences });
  };
  const { bytes, notices } = await (id === "fasta" && fasta !== undefined
    ? aboutFile(fasta, () => fromFasta(fasta))
    : exportFile(id, run));
  printNotices(notices);
  return bytes;
}

/** Writes the files that the options ask for. None takes its name until all are complete. */
export async function writeExports(options: ExportOptions, run: Run): Promise<void> {
  const outputs = planExports(options, run);
  if (outputs.length === 0) return;
  const files: { path: string; bytes: Uint8Array }[] = [];
  for (const { format, path } of outputs) {
    files.push({ path, bytes: await contentOf(format, run, options.fasta) });
  }

  const { outDir } = options;
  if (outDir) await aboutFile(outDir, () => fs.mkdirSync(outDir, { recursive: true }));
  await writeFiles(files);
  if (outDir) printNotices(leftOutNotices(outputs, run));
  if (run.result.draws.length > 1) printNotices(["Files of a single sample hold the first draw."]);
}
