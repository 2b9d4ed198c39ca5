import { packStrings } from "../formats/names.js";
import { tipReasons } from "../sampling/score.js";
import { allTips, type TipIndices, withTree } from "../tree.js";
import { writeColumns } from "./rows.js";
import type { Run } from "./run.js";

/** Texts as `writeColumns` takes them, from one index into `words` for each row. */
function packed(words: string[], wordOfRow: Int32Array): Uint8Array {
  return packStrings(Array.from(wordOfRow, (word) => words[word] ?? ""));
}

/** For each tip, whether it is in or out, and why. */
export function reasonsTable({ tree, settings, metadata }: Run, picks: TipIndices): Uint8Array {
  const { reasons, reasonOfTip } = tipReasons(tree, picks, { ...settings, metadata });
  const isIn = new Int32Array(tree.tips);
  for (const tip of picks) isIn[tip] = 1;
  return withTree(tree, (core, file) =>
    writeColumns(core, [
      ["tip", core.distinctNames(file, allTips(tree))],
      ["status", packed(["out", "in"], isIn)],
      ["reason", packed(reasons, reasonOfTip)],
    ]),
  );
}
