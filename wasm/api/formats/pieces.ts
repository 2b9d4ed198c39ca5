// A file as a run of pieces, so that its size need not fit in memory.
import { InputError } from "../errors.js";

export type Pieces = AsyncGenerator<Uint8Array, void>;

export const mostBytes = 1e9;
/** Gzip expands about a thousandfold at most, which bounds what one piece can become. */
const pieceSize = 2 ** 16;
/** Enough to hold any signature. That of tar lies furthest in. */
export const startSize = 512;

export function checkSize(size: number, limit = mostBytes): void {
  if (size <= limit) return;
  const message = `The file is too large: the limit is ${limit / 1e6} MB, unpacked.`;
  throw new InputError(message, "too-large", { limit });
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** All the pieces as one, if they stay within `limit` bytes. */
export async function collect(
  pieces: AsyncIterable<Uint8Array>,
  limit = mostBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  const all: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pieces) {
    size += piece.length;
    checkSize(size, limit);
    all.push(piece);
  }
  return joinBytes(all);
}

export function* slicesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += pieceSize) yield bytes.subarray(at, at + pieceSize);
}

/** Safari cannot iterate a stream by itself. */
export async function* itemsOf<Item>(stream: ReadableStream<Item>): AsyncGenerator<Item, void> {
  const reader = stream.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    // A stream that has failed gives its error again here.
    await reader.cancel().catch(() => {});
  }
}

/** The same pieces, but a reader that stops early leaves the rest to be read. */
export async function* leftOpen(pieces: Pieces): Pieces {
  for (let read = await pieces.next(); !read.done; read = await pieces.next()) yield read.value;
}

export async function drain(pieces: Pieces): Promise<void> {
  while (!(await pieces.next()).done);
}

export function streamOf(pieces: Pieces): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async (): Promise<void> => void (await pieces.return()),
  });
}

/** Errors of the disk or network that a stream comes from, which say nothing about the file. */
const sourceErrors = new WeakSet<object>();

export async function* piecesOf(source: string | Uint8Array | ReadableStream<Uint8Array>): Pieces {
  if (typeof source === "string") return yield* slicesOf(new TextEncoder().encode(source));
  if (source instanceof Uint8Array) return yield* slicesOf(source);
  try {
    for await (const piece of itemsOf(source)) yield* slicesOf(piece);
  } catch (error) {
    if (error instanceof Object) sourceErrors.add(error);
    throw error;
  }
}

export const damaged = (kind: string): InputError =>
  new InputError(`The ${kind} file is damaged or cut short.`, "damaged-file", { kind });

/** What a library unpacks. Its own errors mean that the file, of this `kind`, is damaged. */
export async function* orDamaged<Item>(
  kind: string,
  items: AsyncIterable<Item>,
): AsyncGenerator<Item, void> {
  try {
    yield* items;
  } catch (error) {
    throw error instanceof InputError || sourceErrors.has(error as object) ? error : damaged(kind);
  }
}

export interface Opened {
  /** Enough of the file to tell its kind. */
  start: Uint8Array;
  /** All of it, from the start. */
  pieces: Pieces;
}

export async function open(source: Pieces): Promise<Opened> {
  let start: Uint8Array = new Uint8Array();
  while (start.length < startSize) {
    const { done, value } = await source.next();
    if (done) break;
    start = joinBytes([start, value]);
  }
  async function* all(): Pieces {
    try {
      yield start;
      yield* source;
    } finally {
      await source.return();
    }
  }
  return { start, pieces: all() };
}
