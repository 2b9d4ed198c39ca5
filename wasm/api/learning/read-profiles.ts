// Tables of gene presence, and DNA alignments, as a state for each tip and profile.
import { InputError } from "../errors.js";
import { type Content, readText } from "../formats/content.js";
import { describeUnmatched, matchEachName, withSuggestions } from "../formats/names.js";
import { parseNumbers } from "../formats/numbers.js";
import { readTable } from "../formats/table.js";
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

const unknownPresence = 2;
const unknownBase = 4;
const bases = "ACGT";

const hitsOf = (matches: Int32Array[]): number => matches.filter(({ length }) => length > 0).length;

/** Lays out the states of each record (a row, column or sequence) whose name is a tip's. */
function joinToTips(
  tree: Tree,
  names: string[],
  records: { what: string; names: string[]; statesOf: (record: number) => Uint8Array },
): ProfileData {
  const recordOf = new Map<number, number>();
  const strays: string[] = [];
  for (const [record, tips] of matchEachName(tree, records.names).entries()) {
    const name = records.names[record] as string;
    if (tips.length === 0) strays.push(name);
    for (const tip of tips) {
      if (recordOf.has(tip))
        throw new InputError(`The tip ${inQuotes(name)} has two ${records.what}s.`);
      recordOf.set(tip, record);
    }
  }
  const unmatched = describeUnmatched(withSuggestions(tree, strays));
  if (recordOf.size < 2) {
    const example = inQuotes(tipNames(tree, [0]).join());
    throw new InputError(
      `Fewer than 2 ${records.what}s are named after tips of the tree, such as ${example}.` +
        (unmatched && ` These match no tip: ${unmatched}.`),
    );
  }
  if (names.length === 0)
    throw new InputError("The file names the tips, but holds no data on them.");
  const tips = Int32Array.from(recordOf.keys()).sort();
  const states = new Uint8Array(tips.length * names.length);
  for (const [place, tip] of tips.entries()) {
    states.set(records.statesOf(recordOf.get(tip) as number), place * names.length);
  }
  const notices = [...tree.notices];
  if (strays.length > 0) {
    notices.push(
      `Left out: ${counted(strays.length, records.what)} matching no tip: ${unmatched}.`,
    );
  }
  if (tips.length < tree.tips) {
    notices.push(`Left out: ${counted(tree.tips - tips.length, "tip")} with no ${records.what}.`);
  }
  return { names, tips, states, notices };
}

const plainCells = new Map([
  ["TRUE", "1"],
  ["True", "1"],
  ["FALSE", "0"],
  ["False", "0"],
]);

function presenceOf(cells: string[], placeOf: (cell: number) => string): Uint8Array {
  const counts = parseNumbers(
    cells.map((cell) => (cell.length > 3 && plainCells.get(cell)) || cell),
    placeOf,
  );
  const negative = counts.findIndex((count) => count < 0);
  if (negative >= 0) throw new InputError(`${placeOf(negative)}: a count cannot be negative.`);
  return new Uint8Array(
    counts.map((count) => (Number.isNaN(count) ? unknownPresence : Math.sign(count))),
  );
}

/** The tips may name the columns or the rows. A count above 0 is presence. */
export async function readProfiles(tree: Tree, content: Content): Promise<ProfileData> {
  const { columns, rows, lines, notices } = await readTable(content);
  const cell = (row: number, column: number): string => rows[row]?.[column] ?? "";
  const place = (row: number, column: number): string =>
    `Line ${lines[row]}, column ${inQuotes(columns[column] ?? "")}`;
  const across = columns.slice(1);
  const down = rows.map((_, row) => cell(row, 0));
  const [hitsAcross = 0, hitsDown = 0] = [across, down].map((names) =>
    hitsOf(matchEachName(tree, names)),
  );
  // Genes and tips may both be called 1, 2, 3. Then the side with fewer other names is the tips'.
  const lead = hitsAcross - hitsDown || down.length - across.length;
  if (lead === 0 && hitsAcross > 0) {
    throw new InputError("Both the rows and the columns are named after tips. Rename the genes.");
  }
  const data =
    lead >= 0
      ? joinToTips(tree, down, {
          what: "column",
          names: across,
          statesOf: (at) =>
            presenceOf(
              down.map((_, row) => cell(row, at + 1)),
              (row) => place(row, at + 1),
            ),
        })
      : joinToTips(tree, across, {
          what: "row",
          names: down,
          statesOf: (row) =>
            presenceOf(
              across.map((_, at) => cell(row, at + 1)),
              (at) => place(row, at + 1),
            ),
        });
  return { ...data, notices: [...notices, ...data.notices] };
}

function basesOf(name: string, sequence: string, length: number): Uint8Array {
  if (sequence.length !== length) {
    throw new InputError(
      `${inQuotes(name)} has ${counted(sequence.length, "site")}, and the first sequence has ${length}. Align them first.`,
    );
  }
  const stray = sequence.search(/[^ACGTRYKMSWBDHVNX?-]/);
  if (stray >= 0) {
    throw new InputError(
      `${inQuotes(name)} has ${inQuotes(sequence.charAt(stray))} at site ${stray + 1}, which is not DNA.`,
    );
  }
  return Uint8Array.from(sequence, (letter) =>
    bases.includes(letter) ? bases.indexOf(letter) : unknownBase,
  );
}

/** Aligned FASTA. Gaps and ambiguous bases are unknown. */
export async function readAlignment(tree: Tree, content: Content): Promise<ProfileData> {
  const [before = "", ...records] = (await readText(content)).split(/^>/m);
  if (before.trim() !== "" || records.length === 0) {
    throw new InputError("This is not FASTA, whose first line starts with >.");
  }
  const headers = records.map((record) => (record.split("\n", 1)[0] ?? "").trim());
  const whole = matchEachName(tree, headers);
  const names = headers.map((header, at) =>
    whole[at]?.length ? header : header.replace(/\s.*/, ""),
  );
  const sequences = records.map((record) =>
    record
      .replace(/^.*|\s/g, "")
      .toUpperCase()
      .replaceAll("U", "T"),
  );
  const length = sequences[0]?.length ?? 0;
  return joinToTips(
    tree,
    Array.from({ length }, (_, site) => `site_${site + 1}`),
    {
      what: "sequence",
      names,
      statesOf: (at) => basesOf(names[at] as string, sequences[at] as string, length),
    },
  );
}

/** Keeps the sites at which two bases occur. */
export function variableSites({ names, tips, states, notices }: ProfileData): ProfileData {
  const seen = new Uint8Array(names.length);
  states.forEach((state, cell) => {
    if (state !== unknownBase)
      seen[cell % names.length] = (seen[cell % names.length] as number) | (1 << state);
  });
  const sites = [...seen.entries()]
    .filter(([, bits]) => (bits & (bits - 1)) !== 0)
    .map(([site]) => site);
  if (sites.length === 0) throw new InputError("No site of the alignment varies.");
  const kept = new Uint8Array(tips.length * sites.length).map((_, cell) => {
    const tip = Math.floor(cell / sites.length);
    return states[tip * names.length + (sites[cell % sites.length] as number)] as number;
  });
  return { names: sites.map((site) => names[site] as string), tips, states: kept, notices };
}
