// DNA alignments, whose sites are profiles of four states.
import { InputError } from "../errors.js";
import { type Content, readText } from "../formats/content.js";
import { matchEachName } from "../formats/names.js";
import { counted, inQuotes } from "../formats/wording.js";
import type { Tree } from "../tree.js";
import { joinToTips, keepProfiles, type ProfileData } from "./profile-data.js";

const unknownBase = 4;
const bases = "ACGT";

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
  const { tips, records: sequenceOfTip, notices } = joinToTips(tree, names, "sequence");
  if (length === 0) throw new InputError("The file names the tips, but holds no data on them.");
  const states = new Uint8Array(tips.length * length);
  for (const [place, at] of sequenceOfTip.entries()) {
    states.set(basesOf(names[at] as string, sequences[at] as string, length), place * length);
  }
  return { names: Array.from({ length }, (_, site) => `site_${site + 1}`), tips, states, notices };
}

/** Keeps the sites at which two bases occur. */
export function variableSites(data: ProfileData): ProfileData {
  const { names, states } = data;
  const seen = new Uint8Array(names.length);
  states.forEach((state, cell) => {
    if (state !== unknownBase)
      seen[cell % names.length] = (seen[cell % names.length] as number) | (1 << state);
  });
  const varies = seen.map((bits) => bits & (bits - 1));
  if (!varies.some(Boolean)) throw new InputError("No site of the alignment varies.");
  return keepProfiles(data, (site) => varies[site] !== 0);
}
