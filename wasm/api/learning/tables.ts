// Results as tab-separated tables, in which no name can become a spreadsheet's formula.

import { type Cell, rowWriter } from "../exports/rows.js";
import type { CcaResult } from "./cca.js";
import type { Ranking } from "./distances.js";
import { type Kernel, objectNames } from "./kernel.js";
import type { PcaResult } from "./pca.js";
import type { SvmResult } from "./svm.js";

async function writeColumns(
  names: string[],
  columns: Record<string, ArrayLike<Cell>>,
): Promise<string> {
  const values = Object.values(columns);
  const rows = names.map((name, row) => [name, ...values.map((column) => column[row] ?? "")]);
  return `${(await rowWriter())([["name", ...Object.keys(columns)], ...rows])}\n`;
}

export function pcaTable(kernel: Kernel, { axes }: PcaResult): Promise<string> {
  const columns = axes.map((axis, index) => [`PC${index + 1}`, axis]);
  return writeColumns(objectNames(kernel), Object.fromEntries(columns));
}

export function ccaTable({
  names,
  firstScores,
  secondScores,
}: Omit<CcaResult, "shuffled">): Promise<string> {
  return writeColumns(names, { first: firstScores, second: secondScores });
}

export function svmTable(
  kernel: Kernel,
  { classes, given, predicted, decisions }: SvmResult,
): Promise<string> {
  const named = (codes: Int32Array): string[] => Array.from(codes, (code) => classes[code] ?? "");
  const columns = { given: named(given), predicted: named(predicted) };
  return writeColumns(
    objectNames(kernel),
    decisions.length > 0 ? { ...columns, decision: decisions } : columns,
  );
}

export function rankingTable({ names, distances }: Ranking): Promise<string> {
  return writeColumns(names, { distance: distances });
}

/** Line by line, since a whole matrix can be longer than a string may be. */
export async function* matrixLines(names: string[], matrix: Float64Array): AsyncGenerator<string> {
  const write = await rowWriter();
  yield `${write([["name", ...names]])}\n`;
  for (const [row, name] of names.entries()) {
    const numbers = matrix.subarray(row * names.length, (row + 1) * names.length);
    yield `${write([[name]])}\t${numbers.join("\t")}\n`;
  }
}
