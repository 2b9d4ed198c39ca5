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

declare module "saxen" {
  type Decode = (text: string) => string;
  /** Lines and columns count from 0. */
  export type Place = () => { line: number; column: number };
  export type Attributes = () => Record<string, string>;

  export class Parser {
    on(
      event: "openTag",
      handle: (
        tag: string,
        attributes: Attributes,
        decode: Decode,
        empty: boolean,
        at: Place,
      ) => void,
    ): this;
    on(
      event: "closeTag",
      handle: (tag: string, decode: Decode, empty: boolean, at: Place) => void,
    ): this;
    on(event: "text", handle: (text: string, decode: Decode) => void): this;
    on(event: "cdata", handle: (text: string) => void): this;
    on(event: "error" | "warn", handle: (error: Error, at: Place) => void): this;
    parse(xml: string): void;
  }
}
