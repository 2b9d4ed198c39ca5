// Finding tips and clades by name.
import type { NameIndex } from "#engine";
import { allTips, type TipIndices, type Tree, withTree } from "../tree.js";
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

/** Strings from the core, each of which ends in NUL. */
export function unpackStrings(bytes: Uint8Array): string[] {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\0").slice(0, -1);
}

/** The tips of name `at` run from `starts[at]` to `starts[at + 1]` in `tips`. */
export interface PackedMatches {
  starts: Int32Array;
  tips: Int32Array;
}

export const isMatched = ({ starts }: PackedMatches, at: number): boolean =>
  (starts[at] as number) < (starts[at + 1] as number);

function matchAsWritten(tree: Tree, names: readonly string[]): PackedMatches {
  if (names.length === 0) return { starts: Int32Array.of(0), tips: new Int32Array() };
  const packed = names.map((name) => (name.includes("\0") ? "\ufffd" : name)).join("\0");
  return withTree(tree, (core, file) => {
    const index = indexes.get(tree) ?? core.indexNames(file);
    indexes.set(tree, index);
    return core.matchNames(index, new TextEncoder().encode(`${packed}\0`));
  });
}

/** `matchEachName` without an object for each name. */
export function matchPacked(tree: Tree, names: readonly string[]): PackedMatches {
  let matches = matchAsWritten(tree, names);
  let spellings = names;
  // An accented letter has two encodings, and text copied from a page may hold no-break spaces.
  for (const form of ["NFC", "NFD"]) {
    const respelled = spellings.map((name, at) =>
      isMatched(matches, at) ? name : name.normalize(form).replaceAll("\xa0", " "),
    );
    if (respelled.every((name, at) => name === spellings[at])) continue;
    spellings = respelled;
    matches = matchAsWritten(tree, spellings);
  }
  return matches;
}

/**
 * For each name its tips: none, one, or all that share it. A name matches exactly, or else with
 * space and underscore as equals where that is unambiguous.
 */
export function matchEachName(tree: Tree, names: readonly string[]): Int32Array[] {
  const { starts, tips } = matchPacked(tree, names);
  return names.map((_, at) => tips.subarray(starts[at], starts[at + 1]));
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
