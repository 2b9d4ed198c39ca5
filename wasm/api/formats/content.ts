// From a file as it was saved to its text. Every reader starts here.
import { InputError } from "../errors.js";

/** A file's bytes, gzipped or not, or its text. */
export type Content = Uint8Array | string;

const mostBytes = 1e9;
/** JavaScript engines refuse strings that are much longer. */
const mostTextBytes = 5e8;
/** Gzip expands about a thousandfold at most, which bounds what one piece can become. */
const pieceSize = 2 ** 16;

const otherContainers: [signature: string, what: string][] = [
  ["PK\x03\x04", "a zip archive or an Excel workbook. Unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "an Excel or Word file. Save it as CSV or plain text"],
  ["{\\rtf", "rich text (RTF). Save it as plain text"],
  ["\xfd7zXZ", "packed with xz. Unpack it, or use gzip"],
  ["\x28\xb5\x2f\xfd", "packed with zstd. Unpack it, or use gzip"],
  ["BZh91AY", "packed with bzip2. Unpack it, or use gzip"],
];

function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

const isGzip = (bytes: Uint8Array): boolean => startsWith(bytes, "\x1f\x8b");

function utf16Of(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, "\xff\xfe")) return "utf-16le";
  return startsWith(bytes, "\xfe\xff") ? "utf-16be" : undefined;
}

function withoutSignature(start: Uint8Array): Uint8Array {
  const container = otherContainers.find(([signature]) => startsWith(start, signature));
  if (container) throw new InputError(`This file is ${container[1]}.`);
  return startsWith(start, "\xef\xbb\xbf") ? start.subarray(3) : start;
}

export function checkSize(size: number, limit = mostBytes): void {
  if (size <= limit) return;
  throw new InputError(`The file is too large: the limit is ${limit / 1e6} MB, unpacked.`);
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

type Pieces = AsyncGenerator<Uint8Array, void>;

/** Safari cannot iterate a stream by itself. */
async function* piecesOf(source: Uint8Array | ReadableStream<Uint8Array>): Pieces {
  if (source instanceof Uint8Array) {
    for (let at = 0; at < source.length; at += pieceSize) yield source.subarray(at, at + pieceSize);
    return;
  }
  const reader = source.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Enough of the start to hold any signature, and the pieces after it. */
async function takeStart(pieces: Pieces): Promise<Uint8Array> {
  let start: Uint8Array = new Uint8Array();
  while (start.length < 8) {
    const { done, value } = await pieces.next();
    if (done) break;
    start = joinBytes([start, value]);
  }
  return start;
}

/** With pako, since browsers' own DecompressionStream refuses the several members of bgzip. */
async function* gunzip(start: Uint8Array, rest: Pieces): Pieces {
  const { Inflate } = await import("pako");
  const damaged = (cause: string): InputError =>
    new InputError(`The gzip file is damaged or cut short (${cause}).`);
  let inflater = new Inflate();
  async function* unpack(packed: Uint8Array): Pieces {
    for await (const piece of piecesOf(packed)) {
      // Where a member ends with a piece, pako takes the file to have ended.
      if (inflater.ended) inflater = new Inflate();
      const unpacked: Uint8Array[] = [];
      inflater.onData = (bytes): number => unpacked.push(bytes);
      if (!inflater.push(piece)) throw damaged(inflater.msg);
      yield* unpacked;
    }
  }
  try {
    yield* unpack(start);
    for await (const packed of rest) yield* unpack(packed);
  } finally {
    await rest.return();
  }
  if (!inflater.ended) throw damaged("unexpected end of file");
}

/** A file of any size as pieces of UTF-8, unpacked and without a byte order mark. */
export async function* utf8Pieces(source: Content | ReadableStream<Uint8Array>): Pieces {
  let pieces = piecesOf(typeof source === "string" ? new TextEncoder().encode(source) : source);
  try {
    let start = await takeStart(pieces);
    if (isGzip(start)) {
      pieces = gunzip(start, pieces);
      start = await takeStart(pieces);
    }
    const encoding = utf16Of(start);
    const decoder = encoding && new TextDecoder(encoding);
    const recode = (piece: Uint8Array): Uint8Array =>
      decoder ? new TextEncoder().encode(decoder.decode(piece, { stream: true })) : piece;
    yield recode(withoutSignature(start));
    for await (const piece of pieces) yield recode(piece);
  } finally {
    await pieces.return();
  }
}

/** A whole file as UTF-8, unpacked and without a byte order mark. A plain file is not copied. */
export async function utf8Bytes(content: Content, limit = mostBytes): Promise<Uint8Array> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (!(bytes instanceof Uint8Array)) throw new TypeError("Expected a Uint8Array or a string.");
  checkSize(bytes.length, limit);
  if (!isGzip(bytes) && !utf16Of(bytes)) return withoutSignature(bytes);
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of utf8Pieces(bytes)) {
    size += piece.length;
    checkSize(size, limit);
    pieces.push(piece);
  }
  return joinBytes(pieces);
}

/** A whole file as a string whose lines end in \n. */
export async function readText(content: Content): Promise<string> {
  const bytes = await utf8Bytes(content, mostTextBytes);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const garbled = text.search(/[\0\ufffd]/);
  if (garbled >= 0 && (text.includes("\0") || !isUtf8(bytes))) {
    const line = text.slice(0, garbled).split("\n").length;
    const fault = text[garbled] === "\0" ? "holds a zero byte" : "is not UTF-8 text";
    throw new InputError(`Line ${line} ${fault}. Save the file as UTF-8.`);
  }
  return text;
}

/** `fault` begins the message where the text is not JSON. */
export async function readJson(content: Content, fault: string): Promise<unknown> {
  const text = await readText(content);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${fault}: ${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
