import type { Core } from "../engine.js";

export type Cell = string | number | undefined;

// A signed number is safe as it is.
const escapeFormulae = /^(?![+-]?[\d.,]*(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** Writes tab-separated rows, without a last line end, in which no text can become a formula. */
export async function rowWriter(): Promise<(rows: Cell[][]) => string> {
  const { default: papa } = await import("papaparse");
  return (rows) => papa.unparse(rows, { delimiter: "\t", newline: "\n", escapeFormulae });
}

/** Texts as UTF-8, each ending in NUL, or numbers. */
export type PackedColumn = [title: string, cells: Uint8Array | Float64Array];

/** The same for tables with a row for every tip, where rows of JS strings are several times slower. */
export function writeColumns(core: Core, columns: PackedColumn[]): Uint8Array {
  return core.writeTsv(
    columns.map(([title, cells]) => ({
      title,
      texts: cells instanceof Uint8Array ? cells : new Uint8Array(),
      numbers: cells instanceof Uint8Array ? new Float64Array() : cells,
    })),
  );
}
