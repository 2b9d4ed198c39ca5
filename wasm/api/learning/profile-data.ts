// Genes and alignment sites alike, as a state for each tip and profile.
import { InputError } from "../errors.js";
import { describeUnmatched, matchEachName, withSuggestions } from "../formats/names.js";
import { counted, inQuotes } from "../formats/wording.js";
import { type Tree, tipNames } from "../tree.js";

export interface ProfileData {
  names: string[];
  /** The tips that have data, ascending. */
  tips: Int32Array;
  /** All of the first tip's, then all of the second's. One past the last state means unknown. */
  states: Uint8Array;
  notices: string[];
}

interface Joined extends Pick<ProfileData, "tips" | "notices"> {
  /** For each of those tips, its place among the names. */
  records: Int32Array;
}

/** Finds the tips among the names of a file's records, which are rows, columns or sequences. */
export function joinToTips(tree: Tree, names: string[], what: string): Joined {
  const recordOf = new Map<number, number>();
  const strays: string[] = [];
  for (const [record, tips] of matchEachName(tree, names).entries()) {
    const name = names[record] as string;
    if (tips.length === 0) strays.push(name);
    for (const tip of tips) {
      if (recordOf.has(tip)) throw new InputError(`The tip ${inQuotes(name)} has two ${what}s.`);
      recordOf.set(tip, record);
    }
  }
  const unmatched = describeUnmatched(withSuggestions(tree, strays));
  if (recordOf.size < 2) {
    const example = inQuotes(tipNames(tree, [0]).join());
    throw new InputError(
      `Fewer than 2 ${what}s are named after tips of the tree, such as ${example}.` +
        (unmatched && ` These match no tip: ${unmatched}.`),
      "no-matching-tips",
    );
  }
  const tips = Int32Array.from(recordOf.keys()).sort();
  const notices = [...tree.notices];
  if (strays.length > 0) {
    notices.push(`Left out: ${counted(strays.length, what)} matching no tip: ${unmatched}.`);
  }
  if (tips.length < tree.tips) {
    notices.push(`Left out: ${counted(tree.tips - tips.length, "tip")} with no ${what}.`);
  }
  return { tips, records: tips.map((tip) => recordOf.get(tip) as number), notices };
}

export function keepProfiles(data: ProfileData, isKept: (profile: number) => boolean): ProfileData {
  const { names, tips, states } = data;
  const kept = [...names.keys()].filter(isKept);
  if (kept.length === names.length) return data;
  return {
    ...data,
    names: kept.map((profile) => names[profile] as string),
    states: new Uint8Array(tips.length * kept.length).map((_, cell) => {
      const tip = Math.floor(cell / kept.length);
      return states[tip * names.length + (kept[cell % kept.length] as number)] as number;
    }),
  };
}
