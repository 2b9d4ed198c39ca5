// From a table's bytes to a grid of cells in the core. Papa Parse splits it, a batch of lines at a
// time, so the cells never pile up as JS strings.
import papa from "papaparse";
import type { Grid } from "#engine";
import { type Core, guard } from "../engine.js";
import { InputError } from "../errors.js";
import { checkSize, decodeText, joinBytes } from "../formats/content.js";

const mostBytes = 5e8;
/** The first batch is larger, since it decides the separator. */
const [firstBatchBytes, batchBytes] = [2 ** 19, 2 ** 16];
const previewRows = 60;
const longestOpenRow = 1e7;
const [lineFeed, carriageReturn] = [10, 13];

/** Excel's hint at the separator, and the fences around a table pasted from Markdown. */
const decoration = /^("?sep=."?|```\w*)$/gm;

/** The chunk parser inside `papa.parse`, which takes a third of its time on a million rows. */
function parse(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  const parser = new papa.Parser({ delimiter, newline: "\n", fastMode: false, preview });
  return parser.parse(text, 0, true);
}

/** Papa Parse's own guess is misled by titles, decimal commas and lineages. */
function separatorOf(text: string): string {
  const fit = (delimiter: string): number => {
    const widths = parse(text, delimiter, previewRows).data.map((row) => row.length);
    const divided = widths.filter((width) => width > 1);
    const counts = divided.map((width) => divided.filter((other) => other === width).length);
    return divided.length + Math.max(0, ...counts) / (previewRows + 1);
  };
  const start = text.slice(0, 1e4);
  const candidates = /[\t,]"?[dk]__/.test(start) ? ["\t", ","] : ["\t", ";", ","];
  // R's write.table separates by spaces, and quotes all text.
  if (/^"[^"\n]*" /m.test(start)) candidates.push(" ");
  const fits = candidates.map(fit);
  return candidates[fits.indexOf(Math.max(...fits))] ?? "\t";
}

/** Rewrites two kinds of cell that have one meaning, but are not CSV. */
function withStandardQuotes(text: string, separator: string): string {
  if (!text.includes('"')) return text;
  const cells = (pattern: string): RegExp =>
    new RegExp(`(?<=^|${separator})${pattern}(?=${separator}|$)`, "gm");
  // R writes "a \"b\"".
  const doubled = text.includes('\\"')
    ? text.replace(cells('"(?:[^"\\n]*\\\\")+[^"\\n]*(?<!\\\\)"'), (cell) =>
        cell.replaceAll('\\"', '""'),
      )
    : text;
  if (separator !== "\t") return doubled;
  // Between tabs, programs write text such as "Alfa" Institute as it is.
  const plain = cells('"[^"\\t\\n]+"(?!") *\\S[^\\t\\n]*');
  return doubled.replace(plain, (cell) => `"${cell.replaceAll('"', '""')}"`);
}

/** A stray quotation mark pairs up with one in a later row, and makes a cell of all between. */
function swallowsRows(row: string[], separator: string): boolean {
  const spanning = row.filter((cell) => cell.includes("\n") && cell.includes(separator));
  if (spanning.length === 0) return false;
  const lines = row.join(separator).split("\n");
  return separator === "\t" || lines.every((line) => line.split(separator).length === row.length);
}

/** Fills a grid from the pieces of one file. */
export class Splitter {
  private grid?: Grid;
  private separator = "";
  private pieces: Uint8Array[] = [];
  private waitingBytes = 0;
  private totalBytes = 0;
  /** The start of a row whose quoted cell goes on in the next batch. */
  private openRow = "";
  private line = 1;

  constructor(private readonly core: Core) {}

  /** Takes UTF-8. */
  push(bytes: Uint8Array): void {
    this.totalBytes += bytes.length;
    checkSize(this.totalBytes, mostBytes);
    for (let at = 0; at < bytes.length; at += batchBytes) {
      const piece = bytes.subarray(at, at + batchBytes);
      this.waitingBytes += piece.length;
      // A CR that ends the piece may be half of a CRLF.
      const end =
        1 +
        (piece.includes(lineFeed)
          ? piece.lastIndexOf(lineFeed)
          : piece.subarray(0, -1).lastIndexOf(carriageReturn));
      if (end === 0 || (!this.grid && this.waitingBytes < firstBatchBytes)) {
        this.pieces.push(piece);
        continue;
      }
      this.addLines(this.decode([...this.pieces, piece.subarray(0, end)]));
      this.pieces = [piece.subarray(end)];
    }
  }

  /** The grid lasts until `dispose`. */
  finish(): Grid {
    const grid = this.addLines(`${this.decode(this.pieces).replace(decoration, "")}\n`);
    if (this.openRow !== "") this.refuseQuote("does not close its cell");
    return grid;
  }

  dispose(): void {
    this.grid?.delete();
  }

  private decode(pieces: Uint8Array[]): string {
    return decodeText(joinBytes(pieces), this.line + this.openRow.split("\n").length - 1);
  }

  private addLines(lines: string): Grid {
    const own = this.grid ? lines : lines.replace(decoration, "");
    this.separator ||= separatorOf(own);
    const { core, separator } = this;
    this.grid ??= core.emptyGrid(separator === "\t" || own.startsWith('"'));
    const text = this.openRow + withStandardQuotes(own, separator);
    const { data, errors, meta } = parse(text, separator);
    const swallowing = text.includes('"')
      ? data.findIndex((row) => swallowsRows(row, separator))
      : -1;
    const malformed = errors[0]?.row ?? Number.POSITIVE_INFINITY;
    const faulty = swallowing >= 0 ? Math.min(swallowing, malformed) : malformed;
    const rows = data.slice(0, faulty).map((row) => row.join("\0"));
    const packed = new TextEncoder().encode([...rows, ""].join("\r"));
    const { grid } = this;
    this.line = guard(core, () => core.appendRows(grid, packed));
    this.openRow = text.slice(meta.cursor);
    if (errors.length > 0 && faulty === malformed) this.refuseQuote("does not close its cell");
    if (swallowing >= 0) this.refuseQuote("closes only in a later row");
    if (this.openRow.length > longestOpenRow) this.refuseQuote("does not close its cell");
    return grid;
  }

  private refuseQuote(fault: string): never {
    const { line } = this;
    const advice = "Remove it, or put the whole cell in quotation marks and double those inside.";
    const message = `Line ${line} has a quotation mark that ${fault}. ${advice}`;
    throw new InputError(message, "stray-quote", { line });
  }
}
