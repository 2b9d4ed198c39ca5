// Tables as people save them: any usual separator, titles, blank rows, R's row names.
import { InputError } from "../errors.js";
import { type Content, readText } from "./content.js";
import { looksNumeric } from "./numbers.js";
import { counted } from "./wording.js";

export interface Table {
  /** Distinct and not empty: a column without a name is called "column 1" and so on. */
  columns: string[];
  /** Cells as text, without the spaces around them. Every row is as long as `columns`. */
  rows: string[][];
  /** For each row, its line in the file, from 1. */
  lines: number[];
  notices: string[];
}

/** A file's rows that are not blank, before any is taken for the header. */
export interface Grid {
  rows: string[][];
  lines: number[];
  /** Whether R may have written it, with no header cell above the row names. */
  mayLackCorner: boolean;
}

/** The titles that people give to a column of names. */
export const idHeader =
  /^#?(id|name|tip|label|leaf|taxon|taxa|strain|sample|accession|genome|otu|species)(?![a-z])/i;

const previewRows = 60;
/** Beyond these a JavaScript engine may run out of memory, which cannot be caught. */
const mostLines = 3_000_000;
const mostCells = 40_000_000;

function checkCount(text: string, separator: string, limit: number, what: string): void {
  let count = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    count += 1;
    if (count > limit) {
      throw new InputError(`The table is too large: the limit is ${counted(limit, what)}.`);
    }
  }
}

function commonest(numbers: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  let best = { value: 0, count: 0 };
  for (const value of numbers) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count >= best.count) best = { value, count };
  }
  return best;
}

/** Papa Parse leaves the quotation marks on a cell that has a space before them. */
const tidyCell = (cell: string): string =>
  (cell.startsWith(" ") ? cell.replace(/^ +"([^"]*)" *$/, "$1") : cell).trim();

export async function readGrid(content: Content): Promise<Grid> {
  const { default: papa } = await import("papaparse");
  // Excel's hint at the separator, and the fences around a table pasted from Markdown.
  const text = (await readText(content)).replace(/^("?sep=."?|```\w*)$/gm, "");
  const newline = "\n";

  // Papa Parse's own guess is misled by titles, decimal commas and lineages.
  const fit = (delimiter: string): number => {
    const options = { delimiter, newline, preview: previewRows, fastMode: false } as const;
    const widths = papa.parse<string[]>(text, options).data.map((row) => row.length);
    const divided = widths.filter((width) => width > 1);
    return divided.length + commonest(divided).count / (previewRows + 1);
  };
  const start = text.slice(0, 1e4);
  const candidates = /[\t,]"?[dk]__/.test(start) ? ["\t", ","] : ["\t", ";", ","];
  // R's write.table separates by spaces, and quotes all text.
  if (/^"[^"\n]*" /m.test(start)) candidates.push(" ");
  const fits = candidates.map(fit);
  const delimiter = candidates[fits.indexOf(Math.max(...fits))] ?? "\t";

  checkCount(text, "\n", mostLines, "line");
  checkCount(text, delimiter, mostCells, "cell");
  const mayLackCorner = delimiter === "\t" || text[0] === '"';
  // Row by row, so that the parser's own arrays never pile up.
  const split = (ignoreQuotes: boolean): Grid => {
    const grid: Grid = { rows: [], lines: [], mayLackCorner };
    let line = 1;
    const step = ({ data: row, errors }: Papa.ParseStepResult<string[]>): void => {
      if (errors.length > 0) {
        throw new InputError(`Line ${line} has a quotation mark that does not close its cell.`);
      }
      const cells = row.map(tidyCell);
      if (cells.some((cell) => cell !== "")) {
        grid.rows.push(cells);
        grid.lines.push(line);
      }
      for (const cell of row) if (cell.includes("\n")) line += cell.split("\n").length - 1;
      line += 1;
    };
    papa.parse<string[]>(text, { delimiter, newline, fastMode: ignoreQuotes, step });
    return grid;
  };
  let grid: Grid;
  try {
    grid = split(false);
  } catch (error) {
    // Many programs write tab-separated cells as they are, quotation marks and all.
    if (delimiter !== "\t") throw error;
    grid = split(true);
  }
  if (grid.rows.length === 0) throw new InputError("The file is empty.");
  return grid;
}

const extentOf = (row: readonly string[]): number => row.findLastIndex((cell) => cell !== "") + 1;

function nameColumns(header: readonly string[]): string[] {
  const taken = new Set<string>();
  return header.map((cell, at) => {
    let name = cell || `column ${at + 1}`;
    while (taken.has(name)) name += ` (column ${at + 1})`;
    taken.add(name);
    return name;
  });
}

/** Says of a row that it is surely no header, where the caller can tell. */
type IsData = (row: string[]) => boolean;

/** The header's cells, none if there is no header, and the first row below it. */
function findHeader(grid: Grid, isData: IsData): { header: string[]; first: number } {
  const preview = grid.rows.slice(0, previewRows);
  const usualExtent = commonest(preview.map(extentOf)).value;
  const isWide = (row: string[]): boolean => extentOf(row) >= usualExtent || isData(row);
  const resemblesData = (at: number): boolean => {
    const [row = [], ...below] = preview.slice(at);
    const recurs = (cell: string, column: number): boolean =>
      cell !== "" && below.some((other) => other[column] === cell);
    return isData(row) || row.some(recurs) || row.slice(1).some(looksNumeric);
  };
  const blankFollows = (at: number): boolean =>
    (grid.lines[at + 1] ?? 0) > (grid.lines[at] ?? 0) + 1;
  // A title can be as wide as the table, if it holds the separator.
  const isTitle = (at: number): boolean =>
    (blankFollows(at) ? !blankFollows(at + 1) : /^# /.test(preview[at]?.[0] ?? "")) &&
    isWide(preview[at + 1] ?? []) &&
    !resemblesData(at + 1);

  const wide = preview.findIndex((row, at) => isData(row) || (isWide(row) && !isTitle(at)));
  const [above = [], row = []] = [preview[wide - 1], preview[wide]];
  const isOneShort = above.length > 0 && above.length === row.length - 1;
  if (resemblesData(wide) && (extentOf(above) > 1 || isOneShort)) {
    return { header: grid.mayLackCorner && isOneShort ? ["", ...above] : above, first: wide };
  }
  return isData(row) ? { header: [], first: wide } : { header: row, first: wide + 1 };
}

export function tableOf(grid: Grid, isData: IsData = () => false): Table {
  const { header, first } = findHeader(grid, isData);
  const rows = grid.rows.slice(first);
  const lines = grid.lines.slice(first);
  const widest = rows.reduce((most, cells) => Math.max(most, extentOf(cells)), extentOf(header));
  if (header.length > 0 && widest > header.length) {
    const at = rows.findIndex((cells) => extentOf(cells) > header.length);
    throw new InputError(
      `Line ${lines[at]} has ${rows[at]?.length} cells, but the header has ${header.length}. ` +
        "A cell that holds the separator needs quotation marks around it.",
    );
  }
  for (const cells of rows) {
    while (cells.length < widest) cells.push("");
    if (cells.length > widest) cells.length = widest;
  }

  const notices = header.length === 0 ? ["The table has no header: its columns are numbered."] : [];
  const skipped = header.length === 0 ? first : first - 1;
  if (skipped > 0) notices.push(`${counted(skipped, "line")} above the table left out.`);
  const columns = nameColumns(Array.from({ length: widest }, (_, at) => header[at] ?? ""));
  return { columns, rows, lines, notices };
}

/** Reads a table that has a header. */
export async function readTable(content: Content): Promise<Table> {
  return tableOf(await readGrid(content));
}
