import * as v from "valibot";
import { type BuildOptions, type Origin, sources } from "../builders/origin.js";
import { checked } from "../checked.js";
import { InputError } from "../errors.js";
import { createTree, type Tree, withTree } from "../tree.js";
import { type Content, checkSize, utf8Bytes } from "./content.js";
import type { AboutFile, Converted } from "./nested.js";

export interface ReadTreeOptions extends BuildOptions {
  /**
   * Which tree of a file of several, from 1. Default: the one that the file marks, the last of a
   * BEAST or MrBayes log, all the subtrees of an Auspice file joined, or else the first.
   */
  tree?: number;
  /** The one clade to use, by its label or its node in the whole tree. Default: the whole tree. */
  clade?: string | number;
}

const optionsSchema = v.strictObject({
  tree: v.optional(v.number()),
  clade: v.optional(v.union([v.string(), v.number()])),
  from: v.optional(v.picklist(sources)),
  taxonomy: v.optional(v.union([v.string(), v.instance(Uint8Array), v.looseObject({})])),
  speciesColumn: v.optional(v.string()),
  onProgress: v.optional(v.function()),
});

/** The options that read the same tree from the same files again. */
export type TreeChoice = Omit<ReadTreeOptions, "taxonomy" | "onProgress">;

const readings = new WeakMap<Tree, { choice: TreeChoice; onceMisread?: string }>();

/** How `tree` was read. Where the file had several, `tree` is the one that was chosen. */
export function treeOptions(tree: Tree): TreeChoice {
  return { ...readings.get(tree)?.choice };
}

/** For settings of release 0.1.0 that do not match `tree`: a notice, if that release is to blame. */
export function misreadNotice(tree: Tree): string | undefined {
  const what = readings.get(tree)?.onceMisread;
  if (!what) return undefined;
  return (
    `The settings were saved by phylodpp 0.1.0, which misread this tree file: ${what} were wrong. ` +
    "So the settings cannot be checked against the tree, and the picks may differ."
  );
}

/** Newick or NEXUS as UTF-8, which `fill` puts straight into the core's memory. */
export interface TreeText extends AboutFile {
  size: number;
  fill: (room: Uint8Array) => void;
  origin?: Origin;
}

function treeText(bytes: Uint8Array): TreeText {
  return { size: bytes.length, fill: (room) => room.set(bytes) };
}

async function textOf(converted: Converted): Promise<TreeText> {
  const { notices, onceMisread, joinedSubtrees } = converted;
  const newick =
    "newick" in converted
      ? converted.newick
      : (await import("./nested.js")).newickOf(converted.trees);
  return { ...treeText(newick), notices, onceMisread, joinedSubtrees };
}

/** The core reads Newick, NEXUS and RevBayes logs. XML and JSON are put into Newick for it. */
async function asTreeText(bytes: Uint8Array, options: TreeChoice): Promise<TreeText | undefined> {
  const first = bytes.findIndex((byte) => byte > 32);
  const start = String.fromCharCode(...bytes.subarray(first, first + 40));
  if (/^(\[\s*\{\s*"|\{)/.test(start)) {
    const { convert } = await import("./json-trees.js");
    return textOf(await convert(bytes, options.tree !== undefined));
  }
  // A list of species may start with a doubtful genus: "[Clostridium] innocuum".
  if (/^\[[A-Z][a-z]+\][ _][a-z]/.test(start)) return undefined;
  if (first < 0 || /^([([]|#nexus)/i.test(start) || start.startsWith("Iteration\t"))
    return treeText(bytes);
  if (start.startsWith("<")) return textOf(await (await import("./phyloxml.js")).convert(bytes));
  return undefined;
}

const isIndex = (value: number, least: number): boolean =>
  Number.isInteger(value) && value >= least && value < 2 ** 31;

/** As the core takes it: 0 for the default tree, and "" and -1 for no clade. */
function coreChoice({ tree, clade }: TreeChoice): [number: number, label: string, node: number] {
  if (tree !== undefined && !isIndex(tree, 1)) {
    const message = `There is no tree ${tree}: trees are numbered 1, 2, 3 and so on.`;
    throw new InputError(message, "no-such-tree");
  }
  if (typeof clade !== "number") return [tree ?? 0, clade ?? "", -1];
  if (isIndex(clade, 0)) return [tree ?? 0, "", clade];
  throw new InputError(`There is no node ${clade}.`, "unknown-clade");
}

function remembered(tree: Tree, options: TreeChoice, onceMisread?: string): Tree {
  const { tree: asked, clade, from, speciesColumn } = options;
  const info = withTree(tree, (core, file) => core.treeInfo(file));
  const choice = { tree: info.trees > 1 ? info.number : asked, clade, from, speciesColumn };
  readings.set(tree, {
    choice: Object.fromEntries(Object.entries(choice).filter(([, value]) => value !== undefined)),
    onceMisread: onceMisread ?? String(info.onceMisread),
  });
  return tree;
}

export async function readTreeText(text: TreeText, options: ReadTreeOptions): Promise<Tree> {
  const { size, fill, notices = [], origin, joinedSubtrees } = text;
  checkSize(size);
  const choice = coreChoice(options);
  const tree = await createTree((core) => core.readTreeFile(size, fill, ...choice, notices), {
    ...(origin && { origin }),
    ...(joinedSubtrees && { trees: joinedSubtrees, joinsSubtrees: true }),
  });
  return remembered(tree, options, text.onceMisread);
}

async function readLineageTable(bytes: Uint8Array, options: TreeChoice): Promise<Tree> {
  const { readLineages } = await import("../table/lineages.js");
  return remembered(await readLineages(bytes, ...coreChoice(options)), options);
}

/** A taxonomy's dump is the one archive of several files that is a tree. */
async function readDump(content: Content, options: ReadTreeOptions, error: unknown): Promise<Tree> {
  const isArchive = error instanceof InputError && error.code === "several-files";
  if (!isArchive || !(await (await import("../builders/dumps.js")).isTaxdump(content))) throw error;
  const { treeOfDump } = await import("../builders/build.js");
  return readTreeText(await treeOfDump(content, options), options);
}

/**
 * Reads a tree from a file's bytes, packed or not, or from its text. From sequences, species or a
 * taxonomy, it builds one.
 */
export async function readTree(content: Content, options: ReadTreeOptions = {}): Promise<Tree> {
  checked(optionsSchema, options, "The options");
  let bytes: Uint8Array;
  try {
    bytes = await utf8Bytes(content);
  } catch (error) {
    return readDump(content, options, error);
  }
  const text = options.from ? undefined : await asTreeText(bytes, options);
  if (text) return readTreeText(text, options);
  const { buildTree } = await import("../builders/build.js");
  const built = await buildTree(bytes, options, () => readLineageTable(bytes, options));
  return "fill" in built ? readTreeText(built, options) : built;
}
