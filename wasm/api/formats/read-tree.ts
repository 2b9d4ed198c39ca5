import { InputError } from "../errors.js";
import { createTree, type Tree } from "../tree.js";
import { type Content, utf8Bytes } from "./content.js";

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

interface Newick {
  text: Uint8Array;
  notices: string[];
}

/** The core reads Newick and NEXUS. Other formats are put into annotated Newick for it. */
async function asNewick(bytes: Uint8Array): Promise<Newick> {
  const first = bytes.findIndex((byte) => byte > 32);
  const start = String.fromCharCode(...bytes.subarray(first, first + 6));
  if (first < 0 || /^([([>]|#nexus)/i.test(start)) return { text: bytes, notices: [] };
  const { convert } = await (start.startsWith("<")
    ? import("./phyloxml.js")
    : start.startsWith("{")
      ? import("./auspice.js")
      : import("./lineages.js"));
  const { newick, notices = [] } = await convert(bytes);
  return { text: await utf8Bytes(newick), notices };
}

/** Reads a tree from a file's bytes, gzipped or not, or from its text. */
export async function readTree(content: Content, options: ReadTreeOptions = {}): Promise<Tree> {
  const { tree = 1, clade = "" } = options;
  if (!Number.isInteger(tree) || tree < 1 || tree >= 2 ** 31) {
    throw new InputError(`There is no tree ${tree}: trees are numbered 1, 2, 3 and so on.`);
  }
  const { text, notices } = await asNewick(await utf8Bytes(content));
  const read = await createTree((core) => core.readTreeFile(text, tree, clade, notices));
  optionsUsed.set(read, { tree: options.tree, clade: options.clade });
  return read;
}
