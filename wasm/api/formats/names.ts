// Finding tips and clades by name.
import type { NameIndex } from "#engine";
import { allTips, type TipIndices, type Tree, withTree } from "../tree.js";
import { type Content, readText } from "./content.js";
import { inQuotes, inQuotesWhole, listed } from "./wording.js";

export interface UnmatchedName {
  name: string;
  /** Tip names that are nearly the same. Only the first few unmatched names get any. */
  suggestions: string[];
}

export interface MatchedNames {
  /** Ascending, without repeats. */
  tips: Int32Array;
  unmatched: UnmatchedName[];
}

/** A clade's tips are the `tips` consecutive ones from `firstTip`. */
export interface Clade {
  /** Its number in preorder. */
  node: number;
  firstTip: number;
  tips: number;
}

/** Each search for near misses reads every name in the tree. */
const mostSearches = 5;

const indexes = new WeakMap<Tree, NameIndex>();
const noTips = new Int32Array();

/** Strings from the core, each of which ends in NUL. */
export function unpackStrings(bytes: Uint8Array): string[] {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\0").slice(0, -1);
}

function matchAsWritten(tree: Tree, names: readonly string[]): Int32Array[] {
  if (names.length === 0) return [];
  const packed = names.map((name) => `${name.replaceAll("\0", "\ufffd")}\0`).join("");
  const { starts, tips } = withTree(tree, (core, file) => {
    const index = indexes.get(tree) ?? core.indexNames(file);
    indexes.set(tree, index);
    return core.matchNames(index, new TextEncoder().encode(packed));
  });
  return names.map((_, at) =>
    starts[at] === starts[at + 1] ? noTips : tips.subarray(starts[at], starts[at + 1]),
  );
}

/**
 * For each name its tips: none, one, or all that share it. A name matches exactly, or else with
 * space and underscore as equals where that is unambiguous.
 */
export function matchEachName(tree: Tree, names: readonly string[]): Int32Array[] {
  const matches = matchAsWritten(tree, names);
  // An accented letter has two encodings, and text copied from a page may hold no-break spaces.
  for (const form of ["NFC", "NFD"]) {
    const retries = [...names.keys()].filter(
      (at) => matches[at] === noTips && /\P{ASCII}/u.test(names[at] as string),
    );
    const respelled = retries.map((at) =>
      (names[at] as string).normalize(form).replaceAll("\xa0", " "),
    );
    for (const [retry, tips] of matchAsWritten(tree, respelled).entries()) {
      matches[retries[retry] as number] = tips;
    }
  }
  return matches;
}

export function withSuggestions(tree: Tree, names: readonly string[]): UnmatchedName[] {
  return withTree(tree, (core, file) =>
    names.map((name, at) => ({
      name,
      suggestions: at < mostSearches ? core.suggestNames(file, name) : [],
    })),
  );
}

/** The tips that any of the names match, and the names that match none. */
export function matchNames(tree: Tree, names: readonly string[]): MatchedNames {
  const distinct = [...new Set(names)];
  const matches = matchEachName(tree, distinct);
  const tips = new Set<number>();
  for (const match of matches) for (const tip of match) tips.add(tip);
  const unmatched = distinct.filter((_, at) => matches[at]?.length === 0);
  return { tips: Int32Array.from(tips).sort(), unmatched: withSuggestions(tree, unmatched) };
}

/** For messages: `"Albo" (did you mean "Alba"?), "Nobody" and 3 others`. */
export function describeUnmatched(unmatched: readonly UnmatchedName[]): string {
  const describe = ({ name, suggestions }: UnmatchedName): string =>
    suggestions.length === 0
      ? inQuotes(name)
      : `${inQuotesWhole(name)} (did you mean ${suggestions.map(inQuotesWhole).join(" or ")}?)`;
  return listed(unmatched.map(describe), mostSearches);
}

/**
 * Names for results. They are the file's, except that a duplicate or empty name gets the tip's
 * place in the tree, as in `Alba#2` and `unnamed#3`. Each matches back to its one tip.
 */
export function distinctNames(tree: Tree, tips: TipIndices = allTips(tree)): string[] {
  return unpackStrings(
    withTree(tree, (core, file) => core.distinctNames(file, Int32Array.from(tips))),
  );
}

/** A clade or tip, by label or by node number. Throws where there is none, or several. */
export function findClade(tree: Tree, clade: string | number): Clade {
  return withTree(tree, (core, file) =>
    typeof clade === "number" ? core.cladeAt(file, clade) : core.cladeCalled(file, clade),
  );
}

/** The names in a file that has one a line. */
export async function readTipList(content: Content): Promise<string[]> {
  const lines = (await readText(content)).split("\n");
  return lines.map((line) => line.trim()).filter((name) => name !== "");
}
