// Lists of tips as people keep them: with a heading or comments, or as a column of a table.
import { InputError } from "../errors.js";
import type { Tree } from "../tree.js";
import { type Content, readText } from "./content.js";
import { matchEachName } from "./names.js";

/** Whole cells only, so that a misspelt first name such as "sample_12" is not taken for one. */
const heading =
  /^["#]?(x|v1|(tip|leaf|taxon|taxa|strain|sample|accession|genome|otu|species)?[ ._]?(id|name|label)?s?)"?$/i;

/** As in Nextstrain's lists. */
const comment = /(^|\s)#.*/;

function isTipOf(tree: Tree, names: readonly string[]): boolean[] {
  return matchEachName(tree, names).map((tips) => tips.length > 0);
}

/** Each header as a whole, or else its first word. */
function namesInFasta(tree: Tree, lines: readonly string[]): string[] {
  const headers = lines.filter((line) => line.startsWith(">")).map((line) => line.slice(1).trim());
  const isTip = isTipOf(tree, headers);
  return headers.map((header, at) => (isTip[at] ? header : header.replace(/\s.*/, "")));
}

/** The cells of a row of names, or the column that names the tips. Nothing for other text. */
async function namesInTable(tree: Tree, text: string): Promise<string[] | undefined> {
  const { readGrid } = await import("./table.js");
  const { findNames } = await import("./read-metadata.js");
  const grid = await readGrid(text).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!grid) return undefined;
  const [first = []] = grid.rows;
  if (grid.rows.length === 1 && isTipOf(tree, first).filter(Boolean).length > 1) return first;
  return findNames(tree, grid);
}

/**
 * The names in a file that has one a line. Given the tree, which tells names from other text, it
 * also takes a heading, comments after #, a table and FASTA. A misspelt name is never dropped.
 */
export async function readTipList(content: Content, tree?: Tree): Promise<string[]> {
  const text = await readText(content);
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  if (!tree) return lines;
  const isTip = isTipOf(tree, lines);
  if (isTip.every(Boolean)) return lines;
  if (!isTip[0] && lines[0]?.startsWith(">")) return namesInFasta(tree, lines);
  const bare = lines.map((line, at) => (isTip[at] ? line : line.replace(comment, "").trim()));
  const mayBeTable = /[\t,;]|" "/.test(text) && !isTipOf(tree, bare).includes(true);
  const names = ((mayBeTable && (await namesInTable(tree, text))) || bare).filter(Boolean);
  const [first = ""] = names;
  return heading.test(first) && !isTipOf(tree, [first])[0] ? names.slice(1) : names;
}
