// From the ways that users name tips to the tips themselves.
import { InputError } from "../errors.js";
import { type Metadata, textColumn, treeMetadata } from "../formats/metadata.js";
import { describeUnmatched, findClade, matchNames } from "../formats/names.js";
import { inQuotes, listed } from "../formats/wording.js";
import { allTips, type Tree, tipNames } from "../tree.js";
import type { TipChoice } from "./types.js";

export interface Chosen {
  /** Ascending. */
  tips: Int32Array;
  /** A sentence for each part of the choice that matches no tip. */
  misses: string[];
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InputError(`${(error as Error).message}.`);
  }
}

/** The value that was probably meant, or else those that there are. */
function hintAt(value: string, cells: string[]): string {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const values = [...new Set(cells)];
  const near = values.find((cell) => plain(cell) === plain(value));
  if (near !== undefined) return `Did you mean ${inQuotes(near)}?`;
  return `Its values are ${listed(values.map(inQuotes), 20)}.`;
}

export function resolveChoice(tree: Tree, choice?: TipChoice, metadata?: Metadata): Chosen {
  const { names = [], pattern, where = [], clades = [] } = choice ?? {};
  const misses: string[] = [];
  if (!pattern && names.length + where.length + clades.length === 0) {
    return { tips: new Int32Array(), misses };
  }
  const isChosen = new Uint8Array(tree.tips);
  const chooseWhere = (
    texts: string[],
    test: (text: string) => boolean,
    miss: () => string,
  ): void => {
    const matches = [...texts.keys()].filter((tip) => test(texts[tip] as string));
    for (const tip of matches) isChosen[tip] = 1;
    if (matches.length === 0) misses.push(miss());
  };

  const { tips, unmatched } = matchNames(tree, names);
  for (const tip of tips) isChosen[tip] = 1;
  if (unmatched.length > 0) misses.push(`no tip is called ${describeUnmatched(unmatched)}.`);
  if (pattern) {
    const expression = compile(pattern);
    const miss = (): string => `no tip's name matches the pattern ${inQuotes(pattern)}.`;
    chooseWhere(tipNames(tree), (name) => expression.test(name), miss);
  }
  for (const { column, value } of where) {
    const cells = textColumn(metadata ?? treeMetadata(tree), column);
    const miss = (): string =>
      `no tip has ${inQuotes(value)} in the column ${inQuotes(column)}. ${hintAt(value, cells)}`;
    const wanted = String(value).normalize();
    chooseWhere(cells, (cell) => cell === wanted, miss);
  }
  for (const clade of clades) {
    const { firstTip, tips: count } = findClade(tree, clade);
    isChosen.fill(1, firstTip, firstTip + count);
  }
  return { tips: allTips(tree).filter((tip) => isChosen[tip]), misses };
}

/** The tips that a choice names, ascending. Parts that match nothing are passed over. */
export function chooseTips(tree: Tree, choice?: TipChoice, metadata?: Metadata): Int32Array {
  return resolveChoice(tree, choice, metadata).tips;
}
