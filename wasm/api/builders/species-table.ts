// Finding the species in a list, a table or FASTA headers.
import { InputError } from "../errors.js";
import { inQuotes, listed } from "../formats/wording.js";

export interface Species {
  /** Taxon ids, joined by ";". */
  ids: string;
  name: string;
}

export interface Entry extends Species {
  label: string;
  /** The rest of its row. */
  cells: [title: string, cell: string][];
}

export interface Entries {
  entries: Entry[];
  /** Where the species were found, as in `the column "staxids"`. Nothing for a plain list. */
  place?: string;
}

const plainTitle = (title: string): string => title.toLowerCase().replace(/[^a-z\d]/g, "");

/** The first column whose title fits the first of `patterns` that any does, or -1. */
export function columnTitled(header: readonly string[], patterns: readonly RegExp[]): number {
  const plain = header.map(plainTitle);
  const places = patterns.map((pattern) => plain.findIndex((title) => pattern.test(title)));
  return places.find((place) => place >= 0) ?? -1;
}

const idTitles = [
  /^(ncbi|subject|s|organism)?tax(on|onomy|onomic)?(ids?|identifier)$/,
  /^(speciestax(on)?id|ncbiid|organismid)$/,
];
const nameTitles = [
  /^(organism|(subject|s|organism)?sci(entific)?names?|(organism|species|latin|taxon)name)$/,
  /^(species|binomial|taxon|taxa)$/,
  /^(stitle|subjecttitles?|salltitles)$/,
];
const labelTitles = [
  /^(sseqid|saccver|sacc|subject(id|accver|acc)?)$/,
  /^((assembly)?accession|entry|id|(sample|genome|sequence|protein|gene)(id)?)$/,
];
/** What BLAST and DIAMOND write by default, without a header. */
const hitTitles =
  "qseqid sseqid pident length mismatch gapopen qstart qend sstart send evalue bitscore".split(" ");

const taxonIds = /^(?:(?:ncbi)?[ :_]?(?:tax(?:on|id)?|txid)[ :_=]?)?(\d+(?: ?; ?\d+)*)(?:\.0)?$/i;
const binomial = /^(s__|\[)?[A-Z][a-z]+\]?[ _][a-z]{2}/;

/** What a FASTA header or a hit's title says of its species, as UniProt, UniRef and NCBI put it. */
export function speciesInHeader(header: string): Species {
  const id = /(?:\bOX=|\bTaxID=|\btaxid[ |=:])(\d+)/i.exec(header);
  const name =
    /\b(?:OS|Tax)=(.+?)(?= \w+=|$)/.exec(header) ??
    /\[organism=([^\]]+)\]/.exec(header) ??
    /\s\[((?:[^[\]=]|\[[^\]]*\])+)\]\s*$/.exec(header);
  return { ids: id?.[1] ?? "", name: name?.[1] ?? "" };
}

function speciesInCell(cell: string): Species {
  const ids = taxonIds.exec(cell)?.[1];
  if (ids !== undefined) return { ids, name: "" };
  const marked = /[=[]|taxid/i.test(cell) ? speciesInHeader(cell) : undefined;
  if (marked?.ids || marked?.name) return marked;
  // BLAST joins the names of several species as it does their ids.
  return { ids: "", name: /^(N\/A|NA)$/.test(cell) ? "" : (cell.split(";", 1)[0] as string) };
}

interface Layout {
  titles: string[];
  rows: string[][];
}

const isComment = (row: string[]): boolean => row[0]?.startsWith("#") ?? false;

function mostly(rows: string[][], column: number, fits: (cell: string) => boolean): boolean {
  const some = rows.slice(0, 1000);
  return 2 * some.filter((row) => fits(row[column] ?? "")).length > some.length;
}

const namesSpecies = (cell: string): boolean => binomial.test(speciesInCell(cell).name);

function layoutOf(all: string[][], chosen?: string): Layout {
  const top = all.slice(0, 60);
  const fields = top.find((row) => row[0]?.startsWith("# Fields:"))?.join(",");
  const body = all.filter((row) => !isComment(row));
  if (fields) return { titles: fields.slice(9).trim().split(/, */), rows: body };
  const isHeader = (row: string[]): boolean =>
    (chosen !== undefined && row.includes(chosen)) ||
    columnTitled(row, [...idTitles, ...nameTitles]) >= 0;
  const headerAt = top.findIndex(isHeader);
  const withHeader = (header: string[], rows: string[][]): Layout => ({
    titles: header.map((title, at) => title.replace(/^# ?/, "") || `column ${at + 1}`),
    rows: rows.filter((row) => !isComment(row)),
  });
  if (headerAt >= 0) return withHeader(top[headerAt] as string[], all.slice(headerAt + 1));

  const [first = [], ...rest] = body;
  const isHit = first.length >= 12 && first.slice(2, 12).every((cell) => /^[\d.e+-]+$/.test(cell));
  const numbered = first.map((_, at) => (isHit && hitTitles[at]) || `column ${at + 1}`);
  if (rest.length === 0 && first.length > 1 && first.every(namesSpecies)) {
    return { titles: ["column 1"], rows: first.map((cell) => [cell]) };
  }
  const named = first.findIndex((_, at) => mostly(rest, at, namesSpecies));
  const isTitled = !isHit && first.length > 1 && named >= 0 && !namesSpecies(first[named] ?? "");
  return isTitled ? withHeader(first, rest) : { titles: numbered, rows: body };
}

/** The columns of ids and of names, or whichever of them there are. */
function speciesColumns({ titles, rows }: Layout, isAsked: boolean, chosen?: string): number[] {
  const refuse = (fault: string): never => {
    const choices = `The columns are ${listed(titles.map(inQuotes), 40)}.`;
    throw new InputError(`${fault} ${choices}`, "no-species-column");
  };
  if (chosen !== undefined) {
    const at = /^\d+$/.test(chosen) ? Number(chosen) - 1 : titles.indexOf(chosen);
    return titles[at] === undefined ? refuse(`There is no column ${inQuotes(chosen)}.`) : [at];
  }
  const isHits = columnTitled(titles, [/^(evalue|bitscore)$/]) >= 0;
  const free = [...titles.keys()].filter((at) => !isHits || /^column \d/.test(titles[at] ?? ""));
  const titledIds = columnTitled(titles, idTitles);
  const titledNames = columnTitled(titles, nameTitles);
  const names = titledNames >= 0 ? titledNames : free.find((at) => mostly(rows, at, namesSpecies));
  if (titledIds >= 0) return names === undefined ? [titledIds] : [titledIds, names];
  // Beside names, a column of whole numbers without a title may as well hold counts or lengths.
  if (names !== undefined) return [names];
  if (titles.length === 1) return [0];
  if (!isHits && !isAsked) return [];
  const numbers = free.filter((at) => mostly(rows, at, (cell) => taxonIds.test(cell)));
  if (numbers.length === 1) return numbers;
  if (isHits && numbers.length === 0) {
    const advice = 'Search again with -outfmt "6 std staxids".';
    throw new InputError(`These hits have no taxon ids. ${advice}`, "no-species-column");
  }
  return refuse('It is not clear which column holds the species. Title it "taxid" or "species".');
}

function labelColumn({ titles, rows }: Layout, species: number[]): number {
  const titled = columnTitled(titles, labelTitles);
  if (titled >= 0) return titled;
  const firsts = rows.map(([cell = ""]) => cell);
  const namesRows =
    new Set(firsts).size === rows.length && !firsts.every((cell) => taxonIds.test(cell));
  return namesRows ? 0 : (species.at(-1) as number);
}

/** Nothing where the rows show no sign of species, unless they are asked to be read so. */
export function entriesOf(all: string[][], isAsked: boolean, chosen?: string): Entries | undefined {
  const layout = layoutOf(all, chosen);
  const { titles, rows } = layout;
  const columns = speciesColumns(layout, isAsked, chosen);
  if (columns.length === 0 || rows.length === 0) return undefined;
  const labelAt = labelColumn(layout, columns);
  const others = [...titles.keys()].filter((at) => at !== labelAt);
  const entries = rows.map((row): Entry => {
    const [first, second] = columns.map((at) => speciesInCell(row[at] ?? "")) as [
      Species,
      Species?,
    ];
    const ids = first.ids || (second?.ids ?? "");
    const name = second?.name || first.name;
    const cells = others.map((at): [string, string] => [titles[at] as string, row[at] ?? ""]);
    return { label: row[labelAt] || name || ids, ids, name, cells };
  });
  const used = columns.map((at) => inQuotes(titles[at] as string)).join(" and ");
  return { entries, place: titles.length > 1 ? used : undefined };
}
