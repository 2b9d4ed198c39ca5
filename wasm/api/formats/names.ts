// Finding tips and clades by name.
import type { NameMatches } from "#engine";
import { tableOf } from "../table/handles.js";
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
  /** Says so where the names were matched without a prefix, or by one of their fields. */
  notices: string[];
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

/** Strings for the core, each of which ends in NUL. */
export function packStrings(strings: readonly string[]): Uint8Array {
  return new TextEncoder().encode([...strings, ""].join("\0"));
}

/** Strings from the core, each of which ends in NUL. */
export function unpackStrings(bytes: Uint8Array): string[] {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\0").slice(0, -1);
}

function matchPacked(tree: Tree, names: readonly string[], byParts: boolean): NameMatches {
  const bytes = packStrings(names.map((name) => (name.includes("\0") ? "\ufffd" : name)));
  return withTree(tree, (core) => core.matchNames(tableOf(tree), bytes, byParts));
}

const unpackMatches = ({ starts, tips }: NameMatches): Int32Array[] =>
  Array.from(starts.subarray(1), (end, at) => tips.subarray(starts[at], end));

/**
 * For each name its tips: none, one, or all that share it. A name matches exactly, or else with
 * space and underscore as equals where that is unambiguous.
 */
export function matchEachName(tree: Tree, names: readonly string[]): Int32Array[] {
  return names.length === 0 ? [] : unpackMatches(matchPacked(tree, names, false));
}

/** The same for the names of one file, which may all have a prefix or more fields than the tips. */
export function matchByParts(
  tree: Tree,
  names: readonly string[],
): { matches: Int32Array[]; notices: string[] } {
  if (names.length === 0) return { matches: [], notices: [] };
  const packed = matchPacked(tree, names, true);
  return { matches: unpackMatches(packed), notices: packed.notices };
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
  const { matches, notices } = matchByParts(tree, distinct);
  const tips = new Set<number>();
  for (const match of matches) for (const tip of match) tips.add(tip);
  const unmatched = distinct.filter((_, at) => matches[at]?.length === 0);
  return {
    tips: Int32Array.from(tips).sort(),
    unmatched: withSuggestions(tree, unmatched),
    notices,
  };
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
