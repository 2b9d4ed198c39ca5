// What the cells of a gene table mean. Tables hold counts, marks such as TRUE, or the genes' own
// identifiers, and those that write only presences leave an absence blank.
import { InputError } from "../errors.js";
import { inQuotes } from "../formats/wording.js";

const [absent, present, unknown, blank, text] = [0, 1, 2, 3, 4];

const words = new Map<string, number>([
  ...["false", "no", "absent"].map((word) => [word, absent] as const),
  ...["true", "yes", "present", "+", "x"].map((word) => [word, present] as const),
  ...["na", "n/a", "#n/a", "nan", "null", "none", "?"].map((word) => [word, unknown] as const),
  ...["", ".", "-"].map((word) => [word, blank] as const),
]);

/** Only the sign matters, so either decimal mark will do. ABRicate lists several hits with ";". */
const amount = /^\+?([.,]?\d[\d.,; ']*)(e[+-]?\d+)? ?%?$/i;

function kindOf(cell: string): number {
  if (cell === "0") return absent;
  if (cell === "1") return present;
  if (cell === "") return blank;
  const digits = amount.exec(cell)?.[1];
  if (digits !== undefined) return /[1-9]/.test(digits) ? present : absent;
  return (cell.length < 8 ? words.get(cell.toLowerCase()) : undefined) ?? text;
}

export interface GeneCells {
  tips: number;
  genes: number;
  cell: (tip: number, gene: number) => string;
  place: (tip: number, gene: number) => string;
}

export interface Presences {
  /** For each tip and gene: 0 for absent, 1 for present, 2 for unknown. */
  states: Uint8Array;
  /** The supposed genes that hold only text, such as a lineage. Their states mean nothing. */
  descriptions: Set<number>;
  notices: string[];
}

const sampledTexts = 1000;

function countKinds(kinds: Uint8Array): number[] {
  const counts = [0, 0, 0, 0, 0];
  for (let at = 0; at < kinds.length; at++) (counts[kinds[at] as number] as number)++;
  return counts;
}

/** Identifiers hardly repeat, which tells them from marks that we do not know, such as P and A. */
function holdsIdentifiers({ genes, cell }: GeneCells, kinds: Uint8Array): boolean {
  const texts: string[] = [];
  for (let at = kinds.indexOf(text); at >= 0; at = kinds.indexOf(text, at + 1)) {
    if (texts.push(cell(Math.floor(at / genes), at % genes)) === sampledTexts) break;
  }
  return new Set(texts).size > 0.8 * texts.length;
}

/** Marks the descriptions' cells as unknown, and refuses any other text. */
function findDescriptions({ tips, genes, cell, place }: GeneCells, kinds: Uint8Array): Set<number> {
  const descriptions = new Set<number>();
  for (let at = kinds.indexOf(text); at >= 0; at = kinds.indexOf(text, at + 1)) {
    const [tip, gene] = [Math.floor(at / genes), at % genes];
    const own = new Uint8Array(tips).map((_, row) => kinds[row * genes + gene] as number);
    const counts = countKinds(own);
    const isDescription = counts[absent] === 0 && counts[present] === 0 && counts[text] !== 1;
    if (!isDescription || descriptions.size === genes - 1) {
      throw new InputError(
        `${place(tip, gene)}: ${inQuotes(cell(tip, gene))} is not a count from 0, TRUE or FALSE.`,
        "not-a-count",
      );
    }
    descriptions.add(gene);
    for (let row = 0; row < tips; row++) kinds[row * genes + gene] = unknown;
  }
  return descriptions;
}

export function readPresences(cells: GeneCells): Presences {
  const { tips, genes, cell } = cells;
  const kinds = new Uint8Array(tips * genes);
  for (let gene = 0; gene < genes; gene++) {
    for (let tip = 0; tip < tips; tip++) kinds[tip * genes + gene] = kindOf(cell(tip, gene));
  }
  const [absences, presences = 0, , blanks, texts = 0] = countKinds(kinds);
  const listsGenes = absences === 0 && texts > presences && holdsIdentifiers(cells, kinds);
  const descriptions = listsGenes ? new Set<number>() : findDescriptions(cells, kinds);
  const states = Uint8Array.of(absent, present, unknown, absences ? unknown : absent, present);
  for (let at = 0; at < kinds.length; at++) kinds[at] = states[kinds[at] as number] as number;
  const reading = absences
    ? "The table writes absence as 0 or FALSE, so a blank, a dot or a dash is read as unknown."
    : "The table writes only presences, so a blank, a dot or a dash is read as absent.";
  return { states: kinds, descriptions, notices: blanks ? [reading] : [] };
}
