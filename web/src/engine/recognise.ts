// What a file is for, as far as its content tells. This runs in a worker.
import {
  type Metadata,
  type OnProgress,
  type ReadTreeOptions,
  readTree,
  type Tree,
} from "phylodpp";
import { utf8Pieces } from "../../../lib/api/formats/content.js";
import { allColumns } from "../../../lib/api/formats/metadata.js";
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

export async function kindOfFile(bytes: Uint8Array): Promise<FileKind> {
  if (await holdsWork(bytes)) return "work";
  const start = await startOf(bytes);
  if (start.startsWith("{") && /"format"\s*:\s*"phylodpp settings"/.test(start)) return "settings";
  if (start.startsWith(">")) return "sequences";
  return /^([([{<]|#nexus)/i.test(start) ? "tree" : "rows";
}

/** `readTree`, with its progress where a worker's functions take it. */
export function readSource(
  bytes: Uint8Array,
  options: ReadTreeOptions,
  _onProgress?: OnProgress,
): Promise<Tree> {
  return readTree(bytes, options);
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
