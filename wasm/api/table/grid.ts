import type { Grid } from "#engine";
import { type Core, guard } from "../engine.js";
import { InputError } from "../errors.js";
import { type Content, utf8Pieces } from "../formats/content.js";

/** A table's file. As a stream, it is never held whole outside the core. */
export type TableContent = Content | ReadableStream<Uint8Array>;

/** Runs `calls` on the file's cells in `core`. What they make of the grid may outlast them. */
export async function withGrid<Result>(
  core: Core,
  content: TableContent,
  calls: (grid: Grid) => Result,
): Promise<Result> {
  if (typeof content !== "string" && !(content instanceof Uint8Array) && !content?.getReader) {
    throw new InputError("A file must be given as a Uint8Array or a string.", "bad-argument");
  }
  const splitter = new (await import("./split.js")).Splitter(core);
  try {
    for await (const piece of utf8Pieces(content)) splitter.push(piece);
    const grid = splitter.finish();
    return guard(core, () => calls(grid));
  } finally {
    splitter.dispose();
  }
}

export function unpackRows({ cells }: { cells: Uint8Array }): string[][] {
  const rows = new TextDecoder("utf-8", { ignoreBOM: true }).decode(cells).split("\r");
  return rows.slice(0, -1).map((row) => row.split("\0"));
}
