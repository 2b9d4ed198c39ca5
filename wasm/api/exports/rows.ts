export type Cell = string | number | undefined;

// A signed number is safe as it is.
const escapeFormulae = /^(?![+-]?[\d.,]*(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** Writes tab-separated rows, without a last line end, in which no text can become a formula. */
export async function rowWriter(): Promise<(rows: Cell[][]) => string> {
  const { default: papa } = await import("papaparse");
  return (rows) => papa.unparse(rows, { delimiter: "\t", newline: "\n", escapeFormulae });
}
