// Results as tab-separated tables, in which no name can become a spreadsheet's formula.

import { createCore, guard } from "../engine.js";
import { type PackedColumn, rowWriter, writeColumns } from "../exports/rows.js";
import { packStrings } from "../formats/names.js";
import { withTree } from "../tree.js";
import type { CcaResult } from "./cca.js";
import type { Ranking } from "./distances.js";
import { type Kernel, objectNames, range, tipObjects } from "./kernel.js";
import type { PcaResult } from "./pca.js";
import type { SvmResult } from "./svm.js";

function packedNames(kernel: Kernel): Uint8Array {
  const { tree, tips = range(kernel.size) } = tipObjects(kernel) ?? {};
  if (!tree) return packStrings(objectNames(kernel));
  return withTree(tree, (core, file) => core.distinctNames(file, tips));
}

async function tableOf(
  name: Uint8Array,
  columns: Record<string, PackedColumn[1]>,
): Promise<Uint8Array> {
  const core = await createCore();
  return guard(core, () => writeColumns(core, Object.entries({ name, ...columns })));
}

export function pcaTable(kernel: Kernel, { axes }: PcaResult): Promise<Uint8Array> {
  const columns = axes.map((axis, index) => [`PC${index + 1}`, axis]);
  return tableOf(packedNames(kernel), Object.fromEntries(columns));
}

export function ccaTable({
  names,
  firstScores,
  secondScores,
}: Omit<CcaResult, "shuffled">): Promise<Uint8Array> {
  return tableOf(packStrings(names), { first: firstScores, second: secondScores });
}

export function svmTable(
  kernel: Kernel,
  { classes, given, predicted, decisions, far }: SvmResult,
): Promise<Uint8Array> {
  const named = (codes: Int32Array): Uint8Array =>
    packStrings(Array.from(codes, (code) => classes[code] ?? ""));
  const isFar = new Set(far);
  return tableOf(packedNames(kernel), {
    given: named(given),
    predicted: named(predicted),
    ...(decisions.length > 0 && { decision: decisions }),
    ...(far && {
      far_from_labels: packStrings(Array.from(given, (_, tip) => (isFar.has(tip) ? "yes" : "no"))),
    }),
  });
}

const measureTitles: Record<Ranking["measure"], string> = {
  "path length": "distance",
  branches: "branches",
  "kernel distance": "kernel_distance",
};

/** Of several rankings under one kernel, a last column tells the rows apart. */
export function rankingTable(ranked: Ranking | Ranking[]): Promise<Uint8Array> {
  const rankings = [ranked].flat();
  const title = measureTitles[rankings[0]?.measure ?? "kernel distance"];
  const targets = (): string[] => rankings.flatMap(({ to = "", names }) => names.map(() => to));
  return tableOf(packStrings(rankings.flatMap(({ names }) => names)), {
    [title]: Float64Array.from(rankings.flatMap(({ distances }) => [...distances])),
    ...(rankings.length > 1 && { to: packStrings(targets()) }),
  });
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
