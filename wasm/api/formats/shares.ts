// A table of target shares for groups, as `augur filter --group-by-weights` takes it.
import { InputError } from "../errors.js";
import type { Content } from "./content.js";
import { readTable } from "./table.js";
import { inQuotes } from "./wording.js";

/** Each row names a group, by one or more of the columns in `groupBy`, and ends in its share. */
export async function readShares(
  content: Content,
  groupBy: string | string[] = [],
): Promise<Record<string, number>> {
  const { columns, rows, lines } = await readTable(content);
  const titled = [groupBy]
    .flat()
    .map((name) => columns.indexOf(name))
    .filter((at) => at >= 0);
  const naming = titled.length > 0 ? titled : [0];
  const last = columns.findLastIndex((_, at) => !naming.includes(at));
  if (last < 0) {
    throw new InputError(
      "A table of shares needs a column of groups and one of numbers.",
      "bad-shares",
    );
  }
  const shares = new Map<string, number>();
  for (const [at, row] of rows.entries()) {
    const line = lines[at] as number;
    const values = naming.map((column) => row[column]);
    const group = values.every((value) => value === "default") ? "default" : values.join(" / ");
    const cell = row[last] ?? "";
    if (!/^\d*[.,]?\d+ ?%?$/.test(cell) || /^[1-9]\d*,\d{3}$/.test(cell)) {
      throw new InputError(
        `Line ${line}: ${inQuotes(cell)} is not a share, such as 0.25 or 3.`,
        "bad-shares",
        { line },
      );
    }
    if (shares.has(group)) {
      throw new InputError(`Line ${line}: ${inQuotes(group)} appears twice.`, "bad-shares", {
        line,
      });
    }
    shares.set(group, Number.parseFloat(cell.replace(",", ".")));
  }
  return Object.fromEntries(shares);
}
