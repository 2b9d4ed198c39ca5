/// <reference path="./libraries.d.ts" />
// Undoing gzip, xz, zstd and bzip2. Each library is loaded when a file needs it.
import { InputError } from "../errors.js";
import { type Compression, compressionOf, startsWith, xzSignature } from "./containers.js";
import {
  collect,
  damaged,
  drain,
  itemsOf,
  joinBytes,
  leftOpen,
  type Opened,
  open,
  orDamaged,
  type Pieces,
  slicesOf,
  streamOf,
} from "./pieces.js";

type Decoder = (packed: Pieces) => Pieces;

/** With pako, since browsers' own DecompressionStream refuses the several members of bgzip. */
async function gzipDecoder(): Promise<Decoder> {
  const { Inflate } = await import("pako");
  return async function* (packed) {
    let inflater = new Inflate();
    for await (const piece of packed) {
      for (let rest = piece; rest.length > 0; ) {
        if (inflater.ended) {
          // Another member may follow, after the zeros with which tapes and some tools pad a file.
          const next = rest.findIndex((byte) => byte !== 0);
          if (next < 0) break;
          [rest, inflater] = [rest.subarray(next), new Inflate()];
        }
        const unpacked: Uint8Array[] = [];
        inflater.onData = (bytes): number => unpacked.push(bytes);
        if (!inflater.push(rest)) throw damaged("gzip");
        yield* unpacked;
        rest = rest.subarray((inflater as unknown as { strm: { next_in: number } }).strm.next_in);
      }
    }
    if (!inflater.ended) throw damaged("gzip");
  };
}

/** The library stops without a word where the first of several joined xz files ends. */
async function* refusingJoinedXz(packed: Pieces): Pieces {
  let before: Uint8Array = new Uint8Array();
  for await (const piece of packed) {
    const bytes = joinBytes([before, piece]);
    for (let at = bytes.indexOf(0xfd, 1); at >= 0; at = bytes.indexOf(0xfd, at + 1)) {
      if (!startsWith(bytes.subarray(at), xzSignature)) continue;
      throw new InputError("This is several xz files joined. Unpack it first.", "unreadable-file");
    }
    before = bytes.subarray(-xzSignature.length);
    yield piece;
  }
}

async function xzDecoder(): Promise<Decoder> {
  const { XzReadableStream } = (await import("xz-decompress")).default;
  return async function* (packed) {
    const checked = refusingJoinedXz(packed);
    try {
      yield* itemsOf(new XzReadableStream(streamOf(leftOpen(checked))));
      await drain(checked);
    } finally {
      await checked.return();
    }
  };
}

async function zstdDecoder(): Promise<Decoder> {
  const decoder = new (await import("zstddec/stream")).ZSTDDecoder();
  await decoder.init();
  return async function* (packed) {
    const bytes = await collect(packed);
    // On damage the library gives empty pieces for ever. A sound file gives few for each slice.
    let emptyPiecesLeft = 0;
    function* slices(): Generator<Uint8Array> {
      for (const slice of slicesOf(bytes)) {
        emptyPiecesLeft = slice.length;
        yield slice;
      }
    }
    for (const piece of decoder.decodeStreaming(slices())) {
      if (piece.length > 0) yield piece;
      else if (--emptyPiecesLeft < 0) throw damaged("zstd");
    }
  };
}

/** The package's own entry needs Node's streams. These two modules of it run anywhere. */
async function bzip2Decoder(): Promise<Decoder> {
  const { default: bzip2 } = await import("unbzip2-stream/lib/bzip2.js");
  const { default: bitIterator } = await import("unbzip2-stream/lib/bit_iterator.js");
  return async function* (packed) {
    const bytes = await collect(packed);
    const unread = [bytes];
    const bits = bitIterator(() => {
      const next = unread.pop();
      if (!next) throw damaged("bzip2");
      return next;
    });
    while (bits.bytesRead < bytes.length) {
      const room = new Int32Array(100_000 * bzip2.header(bits));
      for (let checksum: number | null = 0; checksum !== null; ) {
        const block: number[] = [];
        checksum = bzip2.decompress(bits, (byte) => block.push(byte), room, room.length, checksum);
        yield new Uint8Array(block);
      }
    }
  };
}

const decoders: Record<Compression, () => Promise<Decoder>> = {
  gzip: gzipDecoder,
  xz: xzDecoder,
  zstd: zstdDecoder,
  bzip2: bzip2Decoder,
};

/** The file with one layer of compression undone, or as it is if it has none. */
export async function decompressed(file: Opened): Promise<Opened> {
  const kind = compressionOf(file.start);
  if (!kind) return file;
  const decode = await decoders[kind]();
  return open(orDamaged(kind, decode(file.pieces)));
}
