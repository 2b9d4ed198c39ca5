// Types for the libraries that come without.

declare module "unbzip2-stream/lib/bit_iterator.js" {
  export type Bits = ((count: number) => number) & { bytesRead: number };
  export default function bitIterator(nextBytes: () => Uint8Array): Bits;
}

declare module "unbzip2-stream/lib/bzip2.js" {
  import type { Bits } from "unbzip2-stream/lib/bit_iterator.js";

  const bzip2: {
    /** Gives the size of the stream's blocks, in units of 100,000 bytes. */
    header(bits: Bits): number;
    /** Unpacks one block. Gives the checksum so far, or null at the stream's end. */
    decompress(
      bits: Bits,
      onByte: (byte: number) => void,
      room: Int32Array,
      roomSize: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
