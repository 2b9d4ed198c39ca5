import { distinctNames } from "../formats/names.js";
import { counted, inQuotesWhole, listed } from "../formats/wording.js";
import { type TipIndices, type Tree, tipNames, withTree } from "../tree.js";
import type { ExportedFile } from "./files.js";

/** The smallest tree that joins `tips`, with the file's own lengths and no others. */
export function prunedNewick(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.prunedTree(file, Int32Array.from(tips), false));
}

/** The same tree as `prunedNewick`. */
export function prunedNexus(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.prunedTree(file, Int32Array.from(tips), true));
}

/** The whole tree, with `tips` and the branches that lead to them coloured for FigTree. */
export function colouredNexus(tree: Tree, tips: TipIndices): Uint8Array {
  return withTree(tree, (core, file) => core.colouredNexus(file, Int32Array.from(tips)));
}

const itolSeparators = [
  ["TAB", "\t"],
  ["COMMA", ","],
  ["SPACE", " "],
] as const;

function about(names: string[], fault: string): string[] {
  if (names.length === 0) return [];
  return [
    `iTOL, ${counted(names.length, "pick")} (${listed(names.map(inQuotesWhole), 3)}): ${fault}`,
  ];
}

/**
 * An iTOL dataset that puts a dot beside each of `tips`. Its format has no quoting: a line that
 * starts with # is a comment, and "A|B" means the common ancestor of A and B.
 */
export function itolDataset(tree: Tree, tips: TipIndices): ExportedFile {
  const names = distinctNames(tree, tips);
  const inFile = tipNames(tree, tips);
  const clashes = (mark: string): number => names.filter((name) => name.includes(mark)).length;
  const [word, separator] = itolSeparators.reduce((best, next) =>
    clashes(next[1]) < clashes(best[1]) ? next : best,
  );
  const canBeWritten = (name: string): boolean =>
    !name.startsWith("#") && !name.includes(separator);
  const written = names.filter(canBeWritten);
  const colour = "#d55e00";
  const rows = [
    ["DATASET_BINARY"],
    [`SEPARATOR ${word}`],
    ["DATASET_LABEL", separator === " " ? "phylodpp_picks" : "phylodpp picks"],
    ["COLOR", colour],
    ["FIELD_SHAPES", "2"],
    ["FIELD_LABELS", "picked"],
    ["FIELD_COLORS", colour],
    ["DATA"],
    ...written.map((name) => [name, "1"]),
  ];
  return {
    bytes: new TextEncoder().encode(rows.map((row) => `${row.join(separator)}\n`).join("")),
    notices: [
      ...about(
        names.filter((name) => !canBeWritten(name)),
        "left out, since its files cannot hold a name that starts with # or has their separator.",
      ),
      ...about(
        written.filter((name) => name.includes("|")),
        "may get no dot, since A|B there means the common ancestor of A and B.",
      ),
      ...about(
        names.filter((name, at) => name !== inFile[at] && canBeWritten(name)),
        "numbered, since the name is shared or empty. Upload the FigTree file, which has these names.",
      ),
    ],
  };
}
