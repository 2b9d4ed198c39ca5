// A guide tree from sequences.
import type { SequenceInfo } from "#builders";
import { guard, ignoreProgress } from "../engine.js";
import { InputError } from "../errors.js";
import type { TreeText } from "../formats/read-tree.js";
import { counted } from "../formats/wording.js";
import { type Built, builtText, createBuilders } from "./built.js";
import type { BuildOptions, Origin } from "./origin.js";

/** In the order of the core's `SequenceFormat`. */
const formats = {
  fasta: { ending: "fasta", start: /^(\s*[#;].*[\r\n])*\s*?>/ },
  stockholm: { ending: "sto", start: /^\s*# ?STOCKHOLM/ },
  clustal: { ending: "aln", start: /^\s*(CLUSTAL|(MUSCLE|PROBCONS|MSAPROBS|Kalign) .*alignment)/ },
  phylip: { ending: "phy", start: /^\s*\d+[ \t]+\d+([ \t]+[A-Z]+)*[ \t]*[\r\n]\s*\S.*[a-z?-]/i },
};
type Format = keyof typeof formats;
const formatNames = Object.keys(formats) as Format[];

export function sequenceFormatOf(start: string): Format | undefined {
  if (/^@.*\r?\n[A-Za-z]+\r?\n\+/.test(start)) {
    throw new InputError("This is FASTQ. Convert the reads to FASTA first.", "bad-sequences");
  }
  return formatNames.find((format) => formats[format].start.test(start));
}

function originOf({ tips, alphabet, kmerLength, isA3m }: SequenceInfo, format: Format): Origin {
  const what = counted(tips, `${kmerLength > 0 ? "unaligned" : "aligned"} ${alphabet} sequence`);
  const compared =
    kmerLength > 0 ? `their shared ${kmerLength}-mers` : `their ${isA3m ? "match " : ""}columns`;
  return {
    kind: "sequences",
    title: `Guide tree of ${what}`,
    sentence:
      `We built a guide tree of ${what} by approximate neighbour joining, with distances ` +
      `estimated from ${compared} and corrected for multiple changes.`,
    recordsEnding: isA3m ? "a3m" : formats[format].ending,
  };
}

export async function treeOfSequences(
  bytes: Uint8Array,
  format: Format,
  { onProgress = ignoreProgress }: BuildOptions,
): Promise<TreeText> {
  const core = await createBuilders();
  let reported = 0;
  const report = (share: number): void => {
    if (share < reported + 0.01 && share < 1) return;
    reported = share;
    onProgress(share);
  };
  const file = guard(core, () => new core.SequenceFile(bytes, formatNames.indexOf(format), report));
  const info = file.info();
  const origin = originOf(info, format);
  const different =
    info.distinct < info.tips
      ? `, ${counted(info.distinct, "of them different", "of them different")}`
      : "";
  const built: Built = {
    newick: guard(core, () => file.newick()),
    sequences: { core, file },
    records: (_, tips) => guard(core, () => file.records(Int32Array.from(tips))),
  };
  const notice = `${origin.title}${different}. It is a quick guide for picking, not a phylogeny.`;
  return builtText(origin, built, [notice, ...info.notices]);
}
