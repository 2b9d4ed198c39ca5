// A taxonomy as a table: a column of lineages such as GTDB's, or a column for each rank.
import { InputError } from "../errors.js";
import type { SourceTable } from "./metadata.js";
import type { Annotation, Converted, NestedClade } from "./nested.js";
import { idHeader, readGrid, type Table, tableOf } from "./table.js";
import { counted, inQuotes, listed } from "./wording.js";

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

/** Calls `work` once for all the rows that have one lineage. */
function byLineage<Result extends object>(
  lineageAt: readonly number[],
  work: (row: string[]) => Result,
): (row: string[]) => Result {
  const results = new Map<string, Result>();
  return (row) => {
    const key = lineageAt.map((column) => row[column]).join("\0");
    const known = results.get(key);
    if (known) return known;
    const result = work(row);
    results.set(key, result);
    return result;
  };
}

/** What the rows with one lineage share. */
interface Placement {
  parent: NestedClade;
  tipName?: string;
}

function taxonomyOf({ rows }: Table, lineageAt: number[], nameAt?: number): NestedClade {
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
  const place = (row: string[]): Placement => {
    const lineage = lineageOf(row, lineageAt);
    const tipName = nameAt === undefined ? takeTipName(lineage) : undefined;
    return { parent: lineage.reduce(descend, root), tipName };
  };

  const placeOf = byLineage(lineageAt, place);
  const children: NestedClade[] = [];
  for (const [at, row] of rows.entries()) {
    const { parent, tipName } = placeOf(row);
    const name = nameAt === undefined ? tipName : row[nameAt];
    parent.children.push({ name, comments: `[&row=${at}]`, children });
  }
  return root;
}

/** The table's cells other than the names, after a column for each rank that has a prefix. */
function annotationsOf(
  { columns, rows }: Table,
  lineageAt: number[],
  nameAt?: number,
): SourceTable {
  return () => {
    const others = [...columns.keys()].filter((at) => at !== nameAt && !lineageAt.includes(at));
    const own = [...lineageAt, ...others];
    const found = new Set<string>();
    const ranksOf = byLineage(lineageAt, (row) => {
      const named = new Map(rankAnnotations(lineageOf(row, lineageAt)));
      for (const rank of named.keys()) found.add(rank);
      return named;
    });
    const ranksOfRow = rows.map(ranksOf);
    const added = ranks.filter(
      (rank) => found.has(rank) && !own.some((at) => columns[at] === rank),
    );
    return {
      columns: [...added, ...own.map((at) => columns[at] as string)],
      rows: rows.map((row, at) =>
        added
          .map((rank) => ranksOfRow[at]?.get(rank) ?? "")
          .concat(own.map((column) => row[column] as string)),
      ),
    };
  };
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
  if (table.rows.length === 0) throw new InputError("The table of lineages has only a header.");
  const nameAt = nameColumn(table, lineageAt);
  const root = taxonomyOf(table, lineageAt, nameAt);

  const title = (column: number): string => inQuotes(table.columns[column] as string);
  const named = nameAt === undefined ? "" : `, with tips named by ${title(nameAt)}`;
  const notice = `The tree is the taxonomy in ${listed(lineageAt.map(title), 9)}${named}.`;
  const notices = [notice];
  const loose = root.children.filter(({ children }) => children.length === 0);
  if (loose.length > 0) {
    const count = counted(loose.length, "row has", "rows have");
    const example = inQuotes(loose[0]?.name ?? "");
    notices.push(`${count} no lineage, such as ${example}, and so a tip at the root.`);
  }
  const top = root.children.length === 1 ? (root.children[0] as NestedClade) : root;
  return { trees: [top], notices, table: annotationsOf(table, lineageAt, nameAt) };
}
