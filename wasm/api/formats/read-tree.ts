import { InputError } from "../errors.js";
import { createTree, type Tree } from "../tree.js";
import { type Content, utf8Bytes } from "./content.js";

export interface ReadTreeOptions {
  /** Which tree of a file of several, from 1. Default: the first. */
  tree?: number;
  /** The label of the one clade to use. Default: the whole tree. */
  clade?: string;
}

/** Reads a tree from a file's bytes, gzipped or not, or from its text. */
export async function readTree(content: Content, options: ReadTreeOptions = {}): Promise<Tree> {
  const { tree = 1, clade = "" } = options;
  if (!Number.isInteger(tree) || tree < 1 || tree >= 2 ** 31) {
    throw new InputError(`There is no tree ${tree}: trees are numbered 1, 2, 3 and so on.`);
  }
  const text = await utf8Bytes(content);
  return createTree((core) => core.readTreeFile(text, tree, clade));
}
