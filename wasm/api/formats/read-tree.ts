import { InputError } from "../errors.js";
import { createTree, type Tree } from "../tree.js";
import { type Content, checkSize, utf8Bytes } from "./content.js";
import { type SourceTable, sourceTables } from "./metadata.js";

export interface ReadTreeOptions {
  /** Which tree of a file of several, from 1. Default: the first. */
  tree?: number;
  /** The label of the one clade to use. Default: the whole tree. */
  clade?: string;
}

const optionsUsed = new WeakMap<Tree, ReadTreeOptions>();

/** The options that `tree` was read with. */
export function treeOptions(tree: Tree): ReadTreeOptions {
  return optionsUsed.get(tree) ?? {};
}

/** Newick or NEXUS as UTF-8, which `fill` puts straight into the core's memory. */
export interface TreeText {
  size: number;
  fill: (room: Uint8Array) => void;
  notices: string[];
  table?: SourceTable;
}

function treeText(bytes: Uint8Array, notices: string[] = []): TreeText {
  return { size: bytes.length, fill: (room) => room.set(bytes), notices };
}

/** The core reads Newick and NEXUS. Other formats are put into annotated Newick for it. */
async function asNewick(bytes: Uint8Array): Promise<TreeText> {
  const first = bytes.findIndex((byte) => byte > 32);
  const start = String.fromCharCode(...bytes.subarray(first, first + 6));
  if (first < 0 || /^([([>]|#nexus)/i.test(start)) return treeText(bytes);
  const { convert } = await (start.startsWith("<")
    ? import("./phyloxml.js")
    : start.startsWith("{")
      ? import("./auspice.js")
      : import("./lineages.js"));
  const { trees, notices, table } = await convert(bytes);
  return { ...treeText((await import("./nested.js")).newickOf(trees), notices), table };
}

/** Reads a tree from a file's bytes, gzipped or not, or from its text. */
export async function readTree(content: Content, options: ReadTreeOptions = {}): Promise<Tree> {
  return readTreeText(await asNewick(await utf8Bytes(content)), options);
}

export async function readTreeText(
  { size, fill, notices, table }: TreeText,
  options: ReadTreeOptions,
): Promise<Tree> {
  checkSize(size);
  const { tree = 1, clade = "" } = options;
  if (!Number.isInteger(tree) || tree < 1 || tree >= 2 ** 31) {
    throw new InputError(`There is no tree ${tree}: trees are numbered 1, 2, 3 and so on.`);
  }
  const read = await createTree((core) => core.readTreeFile(size, fill, tree, clade, notices));
  optionsUsed.set(read, { tree: options.tree, clade: options.clade });
  if (table) sourceTables.set(read, table);
  return read;
}
