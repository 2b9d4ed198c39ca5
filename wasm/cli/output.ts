// Results go to standard output; everything else goes to standard error.
import type { OnProgress } from "../api/engine.js";

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  const asArray = (_key: string, item: unknown): unknown =>
    ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  process.stdout.write(`${JSON.stringify(value, asArray)}\n`);
}

export function printNotices(notices: readonly string[]): void {
  for (const notice of notices) process.stderr.write(`note: ${notice}\n`);
}

/** A percentage that rewrites itself, on a terminal only. The cursor stays at the line's start. */
export const showProgress: OnProgress = (share) => {
  if (!process.stderr.isTTY) return;
  process.stderr.write(share < 1 ? `${Math.floor(100 * share)}% \r` : "    \r");
};
