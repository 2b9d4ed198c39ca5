// Files as arguments of a worker's functions. The page reads them and posts their bytes, since on a
// page opened from disk WebKit cannot read a Blob inside a worker, and it cannot transfer streams.
import { expose, transfer } from "comlink";
import { InputError } from "#api";
import type { PieceReader } from "./wire.js";

const pieceSize = 2 ** 22;

async function read(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    const fault = "The browser cannot read the file. It is too large, or has changed on disk.";
    throw new InputError(fault, "unreadable-file");
  }
}

export class FileArgument {
  constructor(
    private readonly file: Blob,
    private readonly form: "bytes" | "stream",
  ) {}

  /** What to post. The parts that are moved, and not copied, are added to `moved`. */
  async prepare(moved: Transferable[]): Promise<unknown> {
    if (this.form === "bytes") {
      const bytes = await read(this.file);
      moved.push(bytes.buffer);
      return bytes;
    }
    const readPiece: PieceReader = async (start) => {
      const piece = await read(this.file.slice(start, start + pieceSize));
      return transfer(piece, [piece.buffer]);
    };
    const { port1, port2 } = new MessageChannel();
    expose(readPiece, port1);
    moved.push(port2);
    return { $stream: port2 };
  }
}

/** A file as an argument that must be bytes. */
export function bytesOf(file: Blob): Uint8Array {
  return new FileArgument(file, "bytes") as unknown as Uint8Array;
}

/** The same for a file of any size, where the API takes a stream. */
export function streamOf(file: Blob): ReadableStream<Uint8Array> {
  return new FileArgument(file, "stream") as unknown as ReadableStream<Uint8Array>;
}
