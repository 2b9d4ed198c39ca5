// Every file that a run can give. The page and the command line both go through this table.
// Writers load on first use, since the command line reads the table at every start.
import * as v from "valibot";
import { builtFormats } from "../builders/formats.js";
import { checked } from "../checked.js";
import { InputError } from "../errors.js";
import { type Metadata, treeMetadata } from "../formats/metadata.js";
import { distinctNames } from "../formats/names.js";
import { methodFor } from "../sampling/roles.js";
import { nearestPicks } from "../sampling/score.js";
import { requestShape } from "../sampling/shape.js";
import { methodTable } from "../sampling/types.js";
import type { Run } from "./run.js";

export interface ExportedFile {
  bytes: Uint8Array;
  notices: string[];
}

export interface ExportFormat {
  id: string;
  title: string;
  fileName: string;
  mediaType: string;
  /** What the run lacks for this file, as the end of "This needs ..."; nothing if it has all. */
  lacks?: (run: Omit<Run, "result">) => string | undefined;
  /** It has a line for every tip, so `--out-dir` leaves it out for a very large tree. */
  wholeTree?: true;
  write: (run: Run) => Promise<string | Uint8Array | ExportedFile>;
}

const plain = "text/plain";
const tsv = "text/tab-separated-values";

function picksOf({ result, draw = 0 }: Run): Int32Array {
  const picks = result.draws[draw];
  if (!picks) throw new InputError(`There is no draw ${draw + 1}.`);
  return picks.indices;
}

const metadataOf = ({ tree, metadata }: Omit<Run, "result">): Metadata =>
  metadata ?? treeMetadata(tree);

const lacksDraws: ExportFormat["lacks"] = ({ settings }) =>
  (settings.draws ?? 1) > 1 ? undefined : "more than one draw";

const lacksOptimum: ExportFormat["lacks"] = ({ tree, settings, metadata }) => {
  const method = settings.method ?? methodFor(tree, { ...settings, metadata });
  const optimisers = methodTable.filter(({ optimises }) => optimises).map(({ name }) => name);
  if (!optimisers.includes(method)) return `one of the methods ${optimisers.join(", ")}`;
  const isProven = settings.prefer === undefined && settings.identity === undefined;
  return isProven ? undefined : "a best set, which a preference or an identity does not give";
};

export const exportFormats: readonly ExportFormat[] = [
  {
    id: "list",
    title: "The picks' names",
    fileName: "picks.txt",
    mediaType: plain,
    write: async (run) => `${distinctNames(run.tree, picksOf(run)).join("\n")}\n`,
  },
  {
    id: "newick",
    title: "The pruned tree, as Newick",
    fileName: "picks.nwk",
    mediaType: plain,
    write: async (run) => (await import("./trees.js")).prunedNewick(run.tree, picksOf(run)),
  },
  {
    id: "nexus",
    title: "The pruned tree, as NEXUS",
    fileName: "picks.nex",
    mediaType: plain,
    write: async (run) => (await import("./trees.js")).prunedNexus(run.tree, picksOf(run)),
  },
  {
    id: "figtree",
    title: "The whole tree, coloured for FigTree",
    fileName: "coloured.figtree.nex",
    wholeTree: true,
    mediaType: plain,
    write: async (run) => (await import("./trees.js")).colouredNexus(run.tree, picksOf(run)),
  },
  {
    id: "itol",
    title: "An iTOL annotation of the picks",
    fileName: "picks.itol.txt",
    mediaType: plain,
    write: async (run) => (await import("./trees.js")).itolDataset(run.tree, picksOf(run)),
  },
  {
    id: "nearest",
    title: "Every tip, with its nearest pick",
    fileName: "nearest.tsv",
    wholeTree: true,
    mediaType: tsv,
    write: async (run) => {
      const { nearest, distance } = nearestPicks(run.tree, picksOf(run), {
        lengths: run.result.lengths,
      });
      const { tipTable } = await import("./tables.js");
      return tipTable(run.tree, { nearest: { tips: nearest }, distance });
    },
  },
  {
    id: "reasons",
    title: "Every tip, and why it is in or out",
    fileName: "reasons.tsv",
    wholeTree: true,
    mediaType: tsv,
    write: async (run) => (await import("./reasons.js")).reasonsTable(run, picksOf(run)),
  },
  {
    id: "ties",
    title: "The tips that could replace each pick at no loss",
    fileName: "ties.tsv",
    wholeTree: true,
    mediaType: tsv,
    lacks: lacksOptimum,
    write: async (run) => (await import("./ties.js")).tiesTable(run, picksOf(run)),
  },
  {
    id: "metadata",
    title: "The picks' metadata rows",
    fileName: "picks.metadata.tsv",
    mediaType: tsv,
    lacks: (run) => (metadataOf(run).columns.length > 0 ? undefined : "a metadata table"),
    write: async (run) =>
      (await import("./tables.js")).metadataTable(run.tree, picksOf(run), metadataOf(run)),
  },
  {
    id: "fasta",
    title: "The picks' sequences",
    fileName: "picks.fasta",
    mediaType: plain,
    lacks: ({ sequences, tree }) =>
      sequences === undefined && tree.origin?.recordsEnding !== "fasta"
        ? "a FASTA file"
        : undefined,
    write: async (run) =>
      run.sequences === undefined
        ? exportFile("records", run)
        : (await import("./fasta.js")).pickSequences(run.tree, picksOf(run), run.sequences),
  },
  ...builtFormats(picksOf),
  {
    id: "draws",
    title: "The tips of every draw",
    fileName: "draws.tsv",
    mediaType: tsv,
    lacks: lacksDraws,
    write: async ({ tree, result }) => (await import("./tables.js")).drawsTable(tree, result.draws),
  },
  {
    id: "frequencies",
    title: "How often each tip was drawn",
    fileName: "frequencies.tsv",
    wholeTree: true,
    mediaType: tsv,
    lacks: lacksDraws,
    write: async ({ tree, result }) =>
      (await import("./tables.js")).frequencyTable(tree, result.draws),
  },
  {
    id: "methods",
    title: "A methods paragraph, with the citation",
    fileName: "methods.txt",
    mediaType: plain,
    write: async (run) => (await import("./methods.js")).methodsParagraph(run),
  },
  {
    id: "settings",
    title: "The settings, to repeat this run",
    fileName: "settings.phylodpp.json",
    mediaType: "application/json",
    write: async (run) => (await import("./settings.js")).settingsFile(run),
  },
];

const runShape = v.strictObject({
  tree: v.object({}),
  settings: requestShape,
  result: v.object({ facts: v.object({}) }),
  metadata: v.optional(v.unknown()),
  sequences: v.optional(v.unknown()),
  draw: v.optional(v.number()),
});

/** Writes the file that has this id in `exportFormats`. */
export async function exportFile(id: string, run: Run): Promise<ExportedFile> {
  checked(runShape, run, "The run");
  const format = exportFormats.find((each) => each.id === id);
  if (!format) {
    const choices = exportFormats.map((each) => each.id).join(", ");
    throw new InputError(
      `There is no file called "${id}". Choose from: ${choices}.`,
      "unknown-file",
      { id },
    );
  }
  const lacking = format.lacks?.(run);
  if (lacking)
    throw new InputError(`${format.title}: this needs ${lacking}.`, "file-needs", { id });
  const written = await format.write(run);
  if (typeof written === "string") return { bytes: new TextEncoder().encode(written), notices: [] };
  return written instanceof Uint8Array ? { bytes: written, notices: [] } : written;
}
