// The picks' records from a FASTA file of any size. Only those records are held in memory.
import { InputError } from "../errors.js";
import { type Content, joinBytes, utf8Pieces } from "../formats/content.js";
import { distinctNames, matchByParts, matchEachName } from "../formats/names.js";
import { counted, inQuotesWhole, listed } from "../formats/wording.js";
import { type TipIndices, type Tree, tipNames } from "../tree.js";

export type Sequences = Content | ReadableStream<Uint8Array>;

export interface PickedSequences {
  /** The records, as the file has them and in its order. */
  bytes: Uint8Array;
  /** The tips that have no record. */
  missing: Int32Array;
  notices: string[];
}

interface FastaRecord {
  tips: Int32Array;
  /** Higher where the header is closer to the tip's name. */
  fit: number;
  /** Says how, where only a part of the header or of the tip's name matches. */
  notice?: string;
  pieces: Uint8Array[];
}

const [lineFeed, carriageReturn, headerMark] = [10, 13, 62];
const longestHeader = 1e6;
const mostBytes = 2e9;

const isLineEnd = (byte: number | undefined): boolean =>
  byte === lineFeed || byte === carriageReturn;

/** A stretch of the file in which every header is whole. */
interface Block {
  bytes: Uint8Array;
  starts: number[];
  headers: string[];
}

async function* blocksOf(source: Sequences): AsyncGenerator<Block> {
  const decoder = new TextDecoder();
  let cutHeader: Uint8Array = new Uint8Array();
  let atLineStart = true;
  const split = (piece: Uint8Array): Block => {
    const bytes = cutHeader.length > 0 ? joinBytes([cutHeader, piece]) : piece;
    const block: Block = { bytes, starts: [], headers: [] };
    cutHeader = new Uint8Array();
    for (let at = bytes.indexOf(headerMark); at >= 0; at = bytes.indexOf(headerMark, at + 1)) {
      if (!(at === 0 ? atLineStart : isLineEnd(bytes[at - 1]))) continue;
      const start = at;
      while (at < bytes.length && !isLineEnd(bytes[at])) at += 1;
      if (at - start > longestHeader) throw new InputError("A FASTA header is over 1 MB long.");
      if (at === bytes.length) {
        [block.bytes, cutHeader] = [bytes.subarray(0, start), bytes.subarray(start)];
      } else {
        block.starts.push(start);
        block.headers.push(decoder.decode(bytes.subarray(start + 1, at)).trim());
      }
    }
    if (block.bytes.length > 0) atLineStart = isLineEnd(block.bytes.at(-1));
    return block;
  };
  for await (const piece of utf8Pieces(source)) yield split(piece);
  if (cutHeader.length > 0 || !atLineStart) yield split(Uint8Array.of(lineFeed));
}

/** How many headers so far have named a tip as they are, and how many by a part. */
interface Tally {
  direct: number;
  byPart: number;
}

/** Once so many more have matched as they are, parts are no longer tried. */
const clearLead = 100;

/**
 * For each header, an empty record if it names a pick: as a whole, or else by its first word. Where
 * neither names a tip, a part of them may.
 */
function recordsFor(
  tree: Tree,
  picks: ReadonlyMap<number, string>,
  headers: readonly string[],
  tally: Tally,
): (FastaRecord | undefined)[] {
  const words = headers.map((header) => header.split(/\s/, 1)[0] as string);
  const records: (FastaRecord | undefined)[] = headers.map(() => undefined);
  let open = [...headers.keys()];
  for (const [step, names] of [headers, words, headers, words].entries()) {
    const isDirect = step < 2;
    if (!isDirect && tally.direct > tally.byPart + clearLead) break;
    const tried = open.map((record) => names[record] as string);
    const { matches, notices } = isDirect
      ? { matches: matchEachName(tree, tried), notices: [] }
      : matchByParts(tree, tried);
    for (const [at, match] of matches.entries()) {
      if (!match.some((tip) => picks.has(tip))) continue;
      const tips = match.filter((tip) => picks.has(tip));
      const fit = 2 * (3 - step) + Number(picks.get(tips[0] as number) === tried[at]);
      records[open[at] as number] = { tips, fit, notice: notices[0], pieces: [] };
    }
    open = open.filter((_, at) => matches[at]?.length === 0);
    tally[isDirect ? "direct" : "byPart"] += tried.length - open.length;
  }
  return records;
}

async function findRecords(tree: Tree, tips: TipIndices, from: Sequences): Promise<FastaRecord[]> {
  const names = tipNames(tree, tips);
  const picks = new Map(Array.from(tips, (tip, at) => [tip, names[at] as string]));
  const all: FastaRecord[] = [];
  const tally = { direct: 0, byPart: 0 };
  let current: FastaRecord | undefined;
  let firstHeader: string | undefined;
  let [kept, beforeFirstHeader] = [0, 0];
  for await (const { bytes, starts, headers } of blocksOf(from)) {
    firstHeader ??= headers[0];
    if (firstHeader === undefined) beforeFirstHeader += bytes.length;
    if (beforeFirstHeader > longestHeader) break;
    const records = headers.length > 0 ? recordsFor(tree, picks, headers, tally) : [];
    for (let at = 0; at <= starts.length; at += 1) {
      if (at > 0) current = records[at - 1];
      if (!current) continue;
      if (at > 0) all.push(current);
      const piece = new Uint8Array(bytes.subarray(starts[at - 1], starts[at]));
      current.pieces.push(piece);
      kept += piece.length;
    }
    if (kept > mostBytes) throw new InputError("The picks' sequences are over the limit of 2 GB.");
  }
  if (firstHeader === undefined) throw new InputError("This is not FASTA: no line starts with >.");
  // A few headers that happen to fit by a part must not be taken for the file's rule.
  const found = tally.byPart > tally.direct ? all : all.filter(({ notice }) => !notice);
  if (found.length === 0) {
    throw new InputError(
      `No FASTA header names a pick, such as ${inQuotesWhole(names[0] ?? "")}. ` +
        `The first header is ${inQuotesWhole(firstHeader)}.`,
    );
  }
  return found;
}

/** The records of `tips`. Throws where the file has none of them. */
export async function pickSequences(
  tree: Tree,
  tips: TipIndices,
  sequences: Sequences,
): Promise<PickedSequences> {
  const found = await findRecords(tree, tips, sequences);
  const bestFit = new Map<number, number>();
  for (const { tips: named, fit } of found) {
    for (const tip of named) bestFit.set(tip, Math.max(fit, bestFit.get(tip) ?? 0));
  }
  const records = found.filter((each) => each.tips.some((tip) => bestFit.get(tip) === each.fit));

  const missing = Int32Array.from(tips).filter((tip) => !bestFit.has(tip));
  const notices = records.flatMap(({ notice }) => notice ?? []).slice(0, 1);
  if (missing.length > 0) {
    const names = listed(distinctNames(tree, missing).map(inQuotesWhole));
    notices.push(`${counted(missing.length, "pick has", "picks have")} no sequence: ${names}.`);
  }
  if (records.length > bestFit.size) {
    const counts = `${counted(records.length, "sequence")} for ${counted(bestFit.size, "pick")}`;
    notices.push(`The FASTA file has ${counts}. All of them are kept.`);
  }
  return { bytes: joinBytes(records.flatMap(({ pieces }) => pieces)), missing, notices };
}
