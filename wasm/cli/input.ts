// Reading the files that commands name.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import type { Command } from "commander";
import { InputError } from "../api/errors.js";
import { type ReadTreeOptions, readTree } from "../api/formats/read-tree.js";
import type { Tree } from "../api/tree.js";
import { parseNumber } from "./numbers.js";

/** Runs `work`, and puts the file's name in front of what goes wrong. */
export async function aboutFile<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
    throw new InputError(`${path === "-" ? "standard input" : path}: ${cause}`);
  }
}

/** Every file named as an input so far, so that none is overwritten. */
export const inputPaths = new Set<string>();

/** Hands the bytes of a file, or of standard input for `-`, to `read`. */
export function readInput<Result>(
  path: string,
  read: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  inputPaths.add(path);
  return aboutFile(path, async () =>
    read(path === "-" ? await buffer(process.stdin) : readFileSync(path)),
  );
}

export type TreeOptions = ReadTreeOptions;

/** Adds a command whose first argument is a tree. */
export function treeCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<tree>", "a tree file, gzipped or not; - for standard input")
    .option("--tree <number>", "which tree of a file of several, from 1", parseNumber)
    .option("--clade <label>", "use only this clade of the tree");
}

export function loadTree(path: string, { tree, clade }: TreeOptions): Promise<Tree> {
  return readInput(path, (bytes) => readTree(bytes, { tree, clade }));
}
