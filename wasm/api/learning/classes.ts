// What a user should know of a column that is taken as classes.
import { type ColumnSource, rawColumn } from "../formats/metadata.js";
import { inQuotes, listed } from "../formats/wording.js";

/** `names` and `classOfTip` are the column's, from `classColumn`. */
export function classNotices(
  source: ColumnSource,
  column: string,
  { names, classOfTip }: { names: string[]; classOfTip: Int32Array },
): string[] {
  const notices: string[] = [];
  const missing = new Set(
    rawColumn(source, column).filter((cell, tip) => cell && classOfTip[tip] === -1),
  );
  if (missing.size > 0) {
    notices.push(
      `In ${inQuotes(column)}, ${listed([...missing].map(inQuotes))} is read as no class.`,
    );
  }
  const firstSpelling = new Map<string, string>();
  const twins: string[] = [];
  for (const name of names) {
    const first = firstSpelling.get(name.toLowerCase());
    if (first === undefined) firstSpelling.set(name.toLowerCase(), name);
    else twins.push(`${inQuotes(first)} and ${inQuotes(name)}`);
  }
  if (twins.length > 0) {
    notices.push(
      `In ${inQuotes(column)}, these differ only in case, and count as different classes: ${listed(twins)}.`,
    );
  }
  return notices;
}
