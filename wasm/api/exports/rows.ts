// Tab-separated tables, in which no text can become a spreadsheet's formula.
import { type Core, createCore, guard } from "../engine.js";
import { packStrings } from "../formats/names.js";

export type Cell = string | number | undefined;

/** Texts as UTF-8, each ending in NUL, or numbers. */
export type PackedColumn = [title: string, cells: Uint8Array | Float64Array];

export function writeColumns(core: Core, columns: PackedColumn[]): Uint8Array {
  return core.writeTsv(
    columns.map(([title, cells]) => ({
      title,
      texts: cells instanceof Uint8Array ? cells : new Uint8Array(),
      numbers: cells instanceof Uint8Array ? new Float64Array() : cells,
    })),
  );
}

/** Writes rows of equal length, without a last line end. */
export async function rowWriter(): Promise<(rows: Cell[][]) => string> {
  const core = await createCore();
  const textOf = (cell: Cell): string => String(cell ?? "").replaceAll("\0", "");
  return ([first = [], ...rows]) => {
    const columns = first.map((title, at): PackedColumn => {
      const cells = rows.map((row) => textOf(row[at]));
      return [textOf(title), packStrings(cells)];
    });
    return new TextDecoder().decode(guard(core, () => writeColumns(core, columns))).slice(0, -1);
  };
}
