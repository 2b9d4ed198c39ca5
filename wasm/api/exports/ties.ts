import { counted } from "../formats/wording.js";
import { tiesOf } from "../sampling/ties.js";
import type { ExportedFile } from "./files.js";
import type { Run } from "./run.js";
import { tipTable } from "./tables.js";

/** A row for each pick and each tip that could take its place at no loss. */
export function tiesTable(
  { tree, settings, metadata, result }: Run,
  picks: Int32Array,
): ExportedFile {
  const ties = tiesOf(tree, picks, { ...settings, method: result.method, metadata });
  const size = ties.reduce((sum, { alternatives }) => sum + alternatives.length, 0);
  const [tips, others] = [new Int32Array(size), new Int32Array(size)];
  let row = 0;
  for (const { pick, alternatives } of ties) {
    tips.fill(pick, row, row + alternatives.length);
    others.set(alternatives, row);
    row += alternatives.length;
  }
  const cut = ties.filter(({ hasMore }) => hasMore);
  const notices = cut
    .slice(0, 1)
    .map(
      ({ alternatives }) =>
        `The table of ties lists ${counted(alternatives.length, "alternative")} at most for each pick, and ${counted(cut.length, "pick has", "picks have")} more.`,
    );
  return { bytes: tipTable(tree, { alternative: { tips: others } }, tips), notices };
}
