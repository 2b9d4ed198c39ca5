// Reading the files that commands name.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { sources } from "../api/builders/origin.js";
import { InputError } from "../api/errors.js";
import { isPacked, startsWith } from "../api/formats/containers.js";
import { checkSize, startSize } from "../api/formats/pieces.js";
import {
  readTree,
  readTreeText,
  type TreeChoice,
  type TreeText,
} from "../api/formats/read-tree.js";
import type { Tree } from "../api/tree.js";
import { parseNumber } from "./numbers.js";
import { showProgress, systemFault } from "./output.js";

/** Runs `work`, and puts the file's name in front of what is wrong with it. Bugs pass as they are. */
export async function aboutFile<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const file = path === "-" ? "standard input" : path;
    if (error instanceof InputError) throw "file" in error.fields ? error : error.inFile(file);
    const fault = systemFault(error);
    if (fault === undefined) throw error;
    const isFolder = (error as NodeJS.ErrnoException).code === "EISDIR";
    const message = isFolder ? `${file} is a folder, not a file.` : `${file}: ${fault}`;
    throw new InputError(message, "file-system", { file });
  }
}

/** Every file named as an input so far, so that none is overwritten. */
export const inputPaths = new Set<string>();

export const inputTwice = "Standard input can be read only once, and - is given twice.";

async function readStandardInput(): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of process.stdin) {
    size += piece.length;
    checkSize(size);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** Hands the bytes of a file, or of standard input for `-`, to `read`. */
export function readInput<Result>(
  path: string,
  read: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  if (path === "-" && inputPaths.has(path)) throw new InputError(inputTwice);
  inputPaths.add(path);
  return aboutFile(path, async () => {
    if (path === "-") return read(await readStandardInput());
    checkSize(statSync(path).size);
    return read(readFileSync(path));
  });
}

export interface TreeOptions extends TreeChoice {
  /** The path of a dump. */
  taxonomy?: string;
}

/** An empty value is most often a shell variable that was never set. */
function refuseEmptyValues(command: Command): void {
  const isEmpty = (name: string): boolean => [command.getOptionValue(name)].flat().includes("");
  const empty = command.options.find((option) => isEmpty(option.attributeName()));
  if (empty) command.error(`error: the value of ${empty.long} is empty`);
}

/** Adds a command whose first argument is a tree. */
export function treeCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<tree>", "a tree, sequences or species, packed or not; - for standard input")
    .option("--tree <number>", "which tree of a file of several, from 1", parseNumber)
    .option("--clade <label>", "use only this clade of the tree")
    .addOption(
      new Option(
        "--from <kind>",
        "what to build the tree from, where the content misleads",
      ).choices(sources),
    )
    .option("--taxonomy <dump>", "place species by this taxdump.tar.gz or folder")
    .option("--species-column <name>", "the table's column of species names or taxon ids")
    .hook("preAction", refuseEmptyValues);
}

/** A Newick file on disk, to be read in place. Nothing for a pipe or another format. */
function plainNewick(path: string): TreeText | undefined {
  const stats = statSync(path);
  if (!stats.isFile()) return undefined;
  checkSize(stats.size);
  const fill = (room: Uint8Array): void => {
    const file = openSync(path, "r");
    try {
      for (let at = 0, got = 1; at < room.length && got > 0; at += got) {
        got = readSync(file, room, at, room.length - at, at);
      }
    } finally {
      closeSync(file);
    }
  };
  // zstd's signature starts with a parenthesis too.
  const start = new Uint8Array(startSize);
  fill(start);
  return startsWith(start, "(") && !isPacked(start) ? { size: stats.size, fill } : undefined;
}

async function treeAt(path: string, options: TreeOptions): Promise<Tree> {
  const { tree, clade, from, speciesColumn } = options;
  const choice = { tree, clade, from, speciesColumn };
  const text = path === "-" || from ? undefined : await aboutFile(path, () => plainNewick(path));
  if (text) {
    inputPaths.add(path);
    return aboutFile(path, () => readTreeText(text, choice));
  }
  const taxonomy =
    options.taxonomy && (await (await import("./taxonomy.js")).taxonomyAt(options.taxonomy));
  return readInput(path, (bytes) =>
    readTree(bytes, { ...choice, taxonomy, onProgress: showProgress }),
  );
}

export async function loadTree(path: string, options: TreeOptions): Promise<Tree> {
  const tree = await treeAt(path, options);
  const { taxonomy, speciesColumn } = options;
  const forSpecies = (taxonomy && "--taxonomy") ?? (speciesColumn && "--species-column");
  if (forSpecies && tree.origin?.kind !== "species") {
    const message = `${forSpecies} applies to a list or table of species, which this is not.`;
    throw new InputError(message, "bad-option").inFile(path);
  }
  return tree;
}
