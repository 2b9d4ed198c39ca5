// What a file is for, as far as its content tells. This runs in a worker.
import {
  allColumns,
  isTaxdump,
  type Metadata,
  nodePlace,
  type OnProgress,
  packTaxonomy,
  type ReadTreeOptions,
  readTree,
  type Tree,
  treeOptions,
} from "#api";
import { utf8Pieces } from "../../../lib/api/formats/content.js";
import { holdsWork } from "./work-zip.js";

/** "rows" is a table or a list, which may describe a tree's tips or stand for a tree itself. */
export type FileKind = "work" | "settings" | "taxonomy" | "tree" | "sequences" | "rows";

const startLength = 2 ** 16;

async function startOf(bytes: Uint8Array): Promise<string> {
  for await (const start of utf8Pieces(bytes)) {
    return new TextDecoder().decode(start.subarray(0, startLength)).trimStart();
  }
  return "";
}

/** Whether it starts as a table of several columns does. */
export async function hasColumns(bytes: Uint8Array): Promise<boolean> {
  return /^[^\r\n]*[,;\t][^\r\n]*[\r\n]+./.test(await startOf(bytes));
}

function kindOfText(start: string): FileKind {
  if (start.startsWith("{") && /"format"\s*:\s*"phylodpp settings"/.test(start)) return "settings";
  if (/^(>|# STOCKHOLM|CLUSTAL)/.test(start)) return "sequences";
  return /^([([{<]|#nexus|Iteration\t)/i.test(start) ? "tree" : "rows";
}

export async function kindOfFile(bytes: Uint8Array): Promise<FileKind> {
  if (await holdsWork(bytes)) return "work";
  return (await isTaxdump(bytes)) ? "taxonomy" : kindOfText(await startOf(bytes));
}

/** Takes a dump's archive, or its files with their names. */
export async function packDump(
  names: string[],
  contents: Uint8Array[],
  onProgress: OnProgress,
): Promise<Uint8Array> {
  const isArchive = !names[0]?.endsWith(".dmp");
  const byName = Object.fromEntries(names.map((name, at) => [name, contents[at] as Uint8Array]));
  return packTaxonomy(isArchive ? (contents[0] as Uint8Array) : byName, {
    onProgress,
  });
}

/** A taxonomy that happens to be at hand does not turn sequences into species. */
export async function readSource(
  bytes: Uint8Array,
  { taxonomy, ...options }: ReadTreeOptions,
  onProgress?: OnProgress,
): Promise<Tree> {
  const mayBeSpecies =
    taxonomy && (options.from === "species" || kindOfText(await startOf(bytes)) === "rows");
  return readTree(bytes, { ...options, onProgress, ...(mayBeSpecies && { taxonomy }) });
}

export interface TreeFacts {
  summary: Tree;
  /** The label of its root, or nothing. */
  rootName: string;
  /** The options that give this tree, with the defaults written out. */
  choice: ReturnType<typeof treeOptions>;
}

export function describeTree(tree: Tree): TreeFacts {
  return { summary: tree, rootName: nodePlace(tree, 0).name, choice: treeOptions(tree) };
}

export function describeTable(table: Metadata): {
  columns: string[];
  hasOwnColumns: boolean;
  notices: string[];
} {
  const isOffered = (column: string): boolean => column !== table.idColumn;
  return {
    columns: allColumns(table).filter(isOffered),
    hasOwnColumns: table.columns.some(isOffered),
    notices: table.notices,
  };
}
