// A taxonomy as a table: a column of lineages such as GTDB's, or a column for each rank.
import { InputError } from "../errors.js";
import { type Annotation, type Converted, commentOf, type NestedClade } from "./nested.js";
import { idHeader, readGrid, type Table, tableOf } from "./table.js";
import { inQuotes, listed } from "./wording.js";

const mainRanks = ["kingdom", "phylum", "division", "class", "order", "family", "tribe", "genus"];
/** From the root down. */
const ranks = [
  "domain",
  "realm",
  ...[...mainRanks, "species"].flatMap((rank) =>
    ["super", "", "sub", "infra", "parv"].map((prefix) => prefix + rank),
  ),
];
const rankOfLetter = new Map(
  ["domain", "kingdom", "phylum", "class", "order", "family", "genus", "species"].map((rank) => [
    rank.charAt(0),
    rank,
  ]),
);
const rankPrefix = /^[a-z]__/;
const lineageSeparator = /;|[|,](?= ?[a-z]__)/;
const noName = /^([a-z]__|na|n\/a|null|-)?$/i;

const rankOf = (title: string): number =>
  ranks.indexOf(title.toLowerCase().replace(/^(tax_|ncbi_|gtdb_)|[\d._]+$|[ _]name$/g, ""));

function refuseOtherText(start: string): never {
  throw new InputError(
    `This is not a tree: it starts with ${inQuotes(start)}. ` +
      "Give Newick, NEXUS, phyloXML, Auspice JSON or a table of lineages.",
  );
}

/** The columns that spell out each row's lineage, from the root down. */
function lineageColumns({ columns, rows }: Table): number[] {
  const all = [...columns.keys()];
  const mostly = (column: number, pattern: RegExp): boolean =>
    2 * rows.filter((row) => pattern.test(row[column] as string)).length > rows.length;
  const whole = all.find(
    (column) =>
      mostly(column, lineageSeparator) &&
      (/lineage|taxon|classif|^column \d/i.test(columns[column] as string) ||
        mostly(column, rankPrefix)),
  );
  if (whole !== undefined) return [whole];
  const rankAt = (column: number): number => rankOf(columns[column] as string);
  const titled = all
    .filter((column) => rankAt(column) >= 0)
    .filter(
      (column, at, ranked) => ranked.findIndex((other) => rankAt(other) === rankAt(column)) === at,
    )
    .sort((first, second) => rankAt(first) - rankAt(second));
  if (titled.length > 1) return titled;
  return all.filter((column) => rows.some((row) => rankPrefix.test(row[column] as string)));
}

/** The column that names the tips. Without one, each lineage ends in its tip. */
function nameColumn({ columns, rows }: Table, lineage: readonly number[]): number | undefined {
  const isRowNumber = (column: number): boolean =>
    /^column \d/.test(columns[column] as string) &&
    rows.every((row, at) => row[column] === String(at + 1));
  const [first, ...later] = [...columns.keys()].filter((column) => !isRowNumber(column));
  if (first !== undefined && !lineage.includes(first)) return first;
  return later.find((column) => !lineage.includes(column) && idHeader.test(columns[column] ?? ""));
}

function lineageOf(row: readonly string[], columns: readonly number[]): string[] {
  const cells = columns.map((column) => row[column] as string);
  return (cells.length === 1 ? cells.join().split(lineageSeparator) : cells)
    .map((name) => name.trim().replace(/(?<! )\([\d.]+\)$/, "")) // a classifier's confidence
    .filter((name) => !noName.test(name));
}

function takeTipName(lineage: string[]): string {
  const last = lineage.pop() ?? "";
  const isEpithet = /^[a-z-]+$/.test(last) && /^[A-Z][a-z]+$/.test(lineage.at(-1) ?? "");
  return isEpithet ? `${lineage.at(-1)} ${last}` : last;
}

function rankAnnotations(lineage: readonly string[]): Annotation[] {
  return lineage.flatMap((name): Annotation[] => {
    const rank = rankPrefix.test(name) && rankOfLetter.get(name.charAt(0));
    return rank ? [[rank, name.slice(3)]] : [];
  });
}

/** What the rows with one lineage share. */
interface Placement {
  parent: NestedClade;
  tipName?: string;
  comments: string;
}

function taxonomyOf({ columns, rows }: Table, lineageAt: number[], nameAt?: number): NestedClade {
  const root: NestedClade = { children: [] };
  const cladesIn = new Map<NestedClade, Map<string, NestedClade>>();
  const descend = (parent: NestedClade, name: string): NestedClade => {
    const known = cladesIn.get(parent) ?? new Map<string, NestedClade>();
    const clade = known.get(name) ?? { name, children: [] };
    if (!known.has(name)) {
      parent.children.push(clade);
      cladesIn.set(parent, known.set(name, clade));
    }
    return clade;
  };
  const cells = (row: string[], chosen: number[]): Annotation[] =>
    chosen.map((column) => [columns[column] as string, row[column] as string]);
  const place = (row: string[]): Placement => {
    const lineage = lineageOf(row, lineageAt);
    const comments = commentOf([...rankAnnotations(lineage), ...cells(row, lineageAt)]);
    const tipName = nameAt === undefined ? takeTipName(lineage) : undefined;
    return { parent: lineage.reduce(descend, root), tipName, comments };
  };

  const others = [...columns.keys()].filter((at) => at !== nameAt && !lineageAt.includes(at));
  const placements = new Map<string, Placement>();
  for (const row of rows) {
    const key = lineageAt.map((column) => row[column]).join("\0");
    const placement = placements.get(key) ?? place(row);
    placements.set(key, placement);
    placement.parent.children.push({
      name: nameAt === undefined ? placement.tipName : row[nameAt],
      comments: placement.comments + commentOf(cells(row, others)),
      children: [],
    });
  }
  return root;
}

export async function convert(bytes: Uint8Array): Promise<Converted> {
  const grid = await readGrid(bytes);
  const start = grid.rows[0]?.join(" ") ?? "";
  const newickAt = grid.rows.slice(0, 20).findIndex((row) => /^\(|= ?\(/.test(row[0] ?? ""));
  if (newickAt >= 0) {
    throw new InputError(
      `There is text before the tree on line ${grid.lines[newickAt]}: ${inQuotes(start)}. ` +
        "Newick starts with ( and NEXUS with #NEXUS.",
    );
  }
  const table = tableOf(grid, (row) =>
    row.some((cell) => rankPrefix.test(cell) || /;.*;/.test(cell)),
  );
  const lineageAt = lineageColumns(table);
  if (lineageAt.length === 0) refuseOtherText(start);
  const nameAt = nameColumn(table, lineageAt);

  const root = taxonomyOf(table, lineageAt, nameAt);

  const title = (column: number): string => inQuotes(table.columns[column] as string);
  const named = nameAt === undefined ? "" : `, with tips named by ${title(nameAt)}`;
  const notice = `The tree is the taxonomy in ${listed(lineageAt.map(title), 9)}${named}.`;
  const top = root.children.length === 1 ? (root.children[0] as NestedClade) : root;
  return { trees: [top], notices: [notice] };
}
