// From a file as it was saved to its text. Every reader starts here.
import { InputError } from "../errors.js";
import { isPacked, startsWith, unreadableKind } from "./containers.js";
import { checkSize, collect, mostBytes, open, type Pieces, piecesOf } from "./pieces.js";

export { checkSize, collect, joinBytes } from "./pieces.js";

/** A file's bytes, packed or not, or its text. */
export type Content = Uint8Array | string;

/** JavaScript engines refuse strings that are much longer. */
const mostTextBytes = 5e8;

function utf16Of(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, "\xff\xfe")) return "utf-16le";
  return startsWith(bytes, "\xfe\xff") ? "utf-16be" : undefined;
}

function withoutSignature(start: Uint8Array): Uint8Array {
  const kind = unreadableKind(start);
  if (kind) throw new InputError(`This file is ${kind}.`, "unreadable-file");
  return startsWith(start, "\xef\xbb\xbf") ? start.subarray(3) : start;
}

/** A file of any size as pieces of UTF-8, unpacked and without a byte order mark. */
export async function* utf8Pieces(source: Content | ReadableStream<Uint8Array>): Pieces {
  let file = await open(piecesOf(source));
  if (isPacked(file.start)) file = await (await import("./archives.js")).unpacked(file);
  const encoding = utf16Of(file.start);
  const decoder = encoding && new TextDecoder(encoding);
  for await (const piece of file.pieces) {
    if (decoder) yield new TextEncoder().encode(decoder.decode(piece, { stream: true }));
    else yield piece === file.start ? withoutSignature(piece) : piece;
  }
}

/** A whole file as UTF-8, unpacked and without a byte order mark. A plain file is not copied. */
export async function utf8Bytes(content: Content, limit = mostBytes): Promise<Uint8Array> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (!(bytes instanceof Uint8Array)) {
    throw new InputError("A file must be given as a Uint8Array or a string.", "bad-argument");
  }
  checkSize(bytes.length, limit);
  if (!isPacked(bytes) && !utf16Of(bytes)) return withoutSignature(bytes);
  return collect(utf8Pieces(bytes), limit);
}

/** The line, from 1, that holds the character at `index`. */
function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < index; at = text.indexOf("\n", at + 1)) {
    line += 1;
  }
  return line;
}

/** A whole file as a string whose lines end in \n. */
export async function readText(content: Content): Promise<string> {
  return decodeText(await utf8Bytes(content, mostTextBytes));
}

/** The same for UTF-8 that is already unpacked, and starts on `firstLine` of its file. */
export function decodeText(bytes: Uint8Array, firstLine = 1): string {
  const decoded = new TextDecoder().decode(bytes);
  const text = decoded.includes("\r") ? decoded.replace(/\r\n?/g, "\n") : decoded;
  if (text.includes("\0") || (text.includes("\ufffd") && !isUtf8(bytes))) {
    const garbled = text.search(/[\0\ufffd]/);
    const line = firstLine + lineAt(text, garbled) - 1;
    const fault = text[garbled] === "\0" ? "holds a zero byte" : "is not UTF-8 text";
    const advice = 'Save the file as UTF-8: in Excel, choose "CSV UTF-8" or .xlsx.';
    throw new InputError(`Line ${line} ${fault}. ${advice}`, "not-utf8", { line });
  }
  return text;
}

/** `fault` begins the message where `text`, which starts on `firstLine`, is not JSON. */
export function parseJson(text: string, fault: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // Engines word the place differently, and some give none.
    const cause = error.message.replace(/\s+/g, " ");
    const [, position, ownLine] = / position (\d+)| line (\d+)/.exec(cause) ?? [];
    const index = position ?? (/end of JSON|EOF/.test(cause) ? text.trimEnd().length : undefined);
    const within = index === undefined ? ownLine : lineAt(text, Number(index));
    if (within === undefined && text.trim().includes("\n")) {
      throw new InputError(`${fault}: ${cause}.`, "bad-json");
    }
    const line = firstLine + Number(within ?? 1) - 1;
    throw new InputError(`${fault}, at line ${line}: ${cause}.`, "bad-json", { line });
  }
}

export async function readJson(content: Content, fault: string): Promise<unknown> {
  return parseJson(await readText(content), fault);
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
