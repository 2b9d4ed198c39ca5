// Lists of tips as people keep them: with a heading or comments, or as a column of a table.
import { InputError } from "../errors.js";
import { tableOf } from "../table/handles.js";
import { type Tree, tipNames, withTree } from "../tree.js";
import { type Content, readText } from "./content.js";
import { distinctNames, matchByParts, matchEachName } from "./names.js";

/** Whole cells only, so that a misspelt first name such as "sample_12" is not taken for one. */
const heading =
  /^["#]?(x|v1|(tip|leaf|taxon|taxa|strain|sample|accession|genome|otu|species)?[ ._]?(id|name|label)?s?)"?$/i;

/** As in Nextstrain's lists. */
const comment = /(^|\s)#.*/;

function isTipOf(tree: Tree, names: readonly string[]): boolean[] {
  return matchEachName(tree, names).map((tips) => tips.length > 0);
}

/** The spaces around a line stay only where a tip's name has them. */
function withoutStraySpaces(tree: Tree, lines: readonly string[]): string[] {
  const padded = lines.filter((line) => line !== line.trim());
  const tips = matchEachName(tree, padded).flatMap((match) => [...match]);
  const names = new Set(distinctNames(tree, tips).concat(tipNames(tree, tips)));
  return lines.map((line) => (names.has(line) ? line : line.trim()));
}

/** Each header as a whole, or else its first word. */
function namesInFasta(tree: Tree, lines: readonly string[]): string[] {
  const headers = lines.filter((line) => line.startsWith(">")).map((line) => line.slice(1).trim());
  const { matches } = matchByParts(tree, headers);
  return headers.map((header, at) => (matches[at]?.length ? header : header.replace(/\s.*/, "")));
}

/** The cells of a row of names, or the column that names the tips. Nothing for other text. */
async function namesInTable(tree: Tree, text: string): Promise<string[] | undefined> {
  const { unpackRows, withGrid } = await import("../table/grid.js");
  const core = withTree(tree, (held) => held);
  try {
    return await withGrid(core, text, (grid) => {
      const [first = [], second] = unpackRows(core.gridRows(grid, 2));
      const isRow =
        !second && matchByParts(tree, first).matches.filter(({ length }) => length > 0).length > 1;
      const names = isRow ? first : core.listInGrid(tableOf(tree), grid);
      return names.length > 0 ? names : undefined;
    });
  } catch (error) {
    // Names may hold stray quotation marks, and a list of only separators has no rows.
    const isNoTable = error instanceof InputError && /^(stray-quote|empty-file)$/.test(error.code);
    if (isNoTable) return undefined;
    throw error;
  }
}

/**
 * The names in a file that has one a line. Given the tree, which tells names from other text, it
 * also takes a heading, comments after #, a table and FASTA. A misspelt name is never dropped.
 */
export async function readTipList(content: Content, tree?: Tree): Promise<string[]> {
  const text = await readText(content);
  const written = text.split("\n").filter((line) => line.trim() !== "");
  if (!tree) return written.map((line) => line.trim());
  const lines = withoutStraySpaces(tree, written);
  const isTip = isTipOf(tree, lines);
  if (isTip.every(Boolean)) return lines;
  if (!isTip[0] && lines[0]?.startsWith(">")) return namesInFasta(tree, lines);
  const bare = lines.map((line, at) => (isTip[at] ? line : line.replace(comment, "").trim()));
  const mayBeTable = /[\t,;]|" "/.test(text) && !isTipOf(tree, bare).includes(true);
  const names = ((mayBeTable && (await namesInTable(tree, text))) || bare).filter(Boolean);
  const [first = ""] = names;
  return heading.test(first) && !isTipOf(tree, [first])[0] ? names.slice(1) : names;
}
