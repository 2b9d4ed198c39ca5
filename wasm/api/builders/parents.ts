// A whole taxonomy as the tree: a dump, or a table that gives each node's parent.

import { InputError } from "../errors.js";
import { type Pieces, piecesOf } from "../formats/pieces.js";
import type { TreeText } from "../formats/read-tree.js";
import { counted, inQuotes } from "../formats/wording.js";
import { builtText } from "./built.js";
import { type LoadedTaxonomy, loadTaxonomy, readDump, usingUp } from "./dumps.js";
import type { BuildOptions, TaxonomySource } from "./origin.js";
import { columnTitled } from "./species-table.js";

/** Beyond this, the ranks would be most of the memory that the tree takes. */
const mostTipsWithRanks = 300_000;

function treeOf(
  loaded: LoadedTaxonomy,
  cutAtSpecies: boolean,
  what: string,
  notices: string[] = [],
): TreeText {
  const title = `Taxonomy of ${counted(loaded.taxonomy.count(), "taxon", "taxa")}`;
  const newick = usingUp(loaded, (taxonomy) => taxonomy.newick(cutAtSpecies, mostTipsWithRanks));
  const origin = { kind: "parents", title, sentence: `The tree was ${what}.` } as const;
  return builtText(origin, { newick }, [`The tree is ${what}.`, ...notices]);
}

export async function wholeTaxonomy(
  dump: TaxonomySource,
  options: BuildOptions,
): Promise<TreeText> {
  const loaded = await loadTaxonomy(dump, options.onProgress);
  const { date } = loaded.taxonomy;
  options.onProgress?.(1);
  return treeOf(loaded, true, `a whole taxonomy${date && ` dated ${date}`}, cut at species`);
}

const titles = {
  parent: [/^parent((tax|taxon|node|nameusage|u)?id|name)?$/],
  id: [/^((ncbi|ncbitax|tax|taxon|node|child|u)?id|node|child)$/],
  name: [/^(full|scientific|sci|tax|taxon|canonical)?name$/, /^(label|taxon)$/],
  rank: [/^(taxon)?rank$/],
};

interface Node {
  name: string;
  rank: string;
  parent: string;
}

/** The nodes as the text of a dump's file, numbered from 1. */
async function* dumpOf(nodes: Map<string, Node>, fields: (node: Node) => unknown[]): Pieces {
  let [text, id] = ["", 0];
  for (const node of nodes.values()) {
    id += 1;
    const cells = [id, ...fields(node)].map((cell) => String(cell).replace(/[\t\n]/g, " "));
    text += `${cells.join("\t|\t")}\t|\n`;
    if (id % 4096 > 0 && id < nodes.size) continue;
    yield* piecesOf(text);
    text = "";
  }
}

/** Nothing where the table has no columns of nodes and parents, unless that was asked for. */
export async function treeOfParents(
  { rows, lines }: { rows: string[][]; lines: ArrayLike<number> },
  { from }: BuildOptions,
): Promise<TreeText | undefined> {
  const headerAt = rows.slice(0, 20).findIndex((row) => columnTitled(row, titles.parent) >= 0);
  const header = rows[headerAt] ?? [];
  const column = (part: keyof typeof titles): number => columnTitled(header, titles[part]);
  const [parentAt, nameAt, rankAt] = [column("parent"), column("name"), column("rank")];
  const idAt = column("id") >= 0 ? column("id") : nameAt;
  if (idAt < 0 || headerAt === rows.length - 1) {
    if (from !== "parents") return undefined;
    const wanted = 'rows under the titles "id" and "parent", and may have "name" and "rank"';
    throw new InputError(`A table of parents needs ${wanted}.`, "bad-taxonomy");
  }

  const nodes = new Map<string, Node>();
  const conflicts: number[] = [];
  for (let at = headerAt + 1; at < rows.length; at += 1) {
    const cell = (place: number): string => rows[at]?.[place] ?? "";
    const [id, line] = [cell(idAt), lines[at] as number];
    const parent = /^(|na|null|none|nan|-1?)$/i.test(cell(parentAt)) ? id : cell(parentAt);
    if (id === "") throw new InputError(`Line ${line} names no node.`, "bad-taxonomy", { line });
    const earlier = nodes.get(id);
    if (!earlier)
      nodes.set(id, { name: cell(nameAt) || id, rank: cell(rankAt).toLowerCase(), parent });
    else if (earlier.parent !== parent) conflicts.push(line);
  }
  const listed = nodes.size;
  for (const { parent } of nodes.values()) {
    if (!nodes.has(parent)) nodes.set(parent, { name: parent, rank: "", parent });
  }
  const numbers = new Map([...nodes.keys()].map((id, at) => [id, at + 1]));
  const loaded = await readDump([
    { name: "nodes.dmp", pieces: dumpOf(nodes, ({ parent, rank }) => [numbers.get(parent), rank]) },
    { name: "names.dmp", pieces: dumpOf(nodes, ({ name }) => [name, "", "scientific name"]) },
  ]);
  const [child, parent] = [idAt, parentAt].map((at) => inQuotes(header[at] as string));
  const notices: string[] = [];
  if (conflicts.length > 0) {
    const count = counted(conflicts.length, "row gives", "rows give");
    notices.push(`${count} a node a second parent, as on line ${conflicts[0]}. The first counts.`);
  }
  if (nodes.size > listed + 1) {
    const example = inQuotes([...nodes.keys()][listed] as string);
    const parents = counted(nodes.size - listed, "parent");
    notices.push(`${parents} have no row, such as ${example}, and so hang from the root.`);
  }
  const what = `the table in which each ${child} hangs from its ${parent}`;
  return treeOf(loaded, false, what, notices);
}
