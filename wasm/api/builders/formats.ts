// The rows of `exportFormats` for trees that were built. Their writers load on first use.
import type { ExportFormat } from "../exports/files.js";
import type { Run } from "../exports/run.js";

type Writers = typeof import("./exports.js");

const writers = (): Promise<Writers> => import("./exports.js");

export function builtFormats(picksOf: (run: Run) => Int32Array): ExportFormat[] {
  return [
    {
      id: "records",
      title: "The picks' records, in the format of your file",
      fileName: "picks.sequences",
      mediaType: "text/plain",
      lacks: ({ tree }) =>
        tree.origin?.recordsEnding ? undefined : "sequences in place of a tree",
      write: async (run) => (await writers()).pickedRecords(run.tree, picksOf(run)),
    },
    {
      id: "identities",
      title: "Every sequence, with its identity to its pick",
      fileName: "identities.tsv",
      mediaType: "text/tab-separated-values",
      lacks: ({ tree }) =>
        tree.origin?.kind === "sequences" ? undefined : "a tree built from sequences",
      write: async (run): Promise<Uint8Array> => {
        const { identities } = await import("./identity.js");
        const { tipTable } = await import("../exports/tables.js");
        const wanted = "identity" in run.settings ? (run.settings.identity as number) : undefined;
        const { pick, identity } = identities(run.tree, picksOf(run), wanted);
        return tipTable(run.tree, { pick: { tips: pick }, identity });
      },
    },
    {
      id: "placements",
      title: "How each entry was placed in the taxonomy",
      fileName: "placements.tsv",
      mediaType: "text/tab-separated-values",
      lacks: ({ tree }) => (tree.origin?.kind === "species" ? undefined : "a list of species"),
      write: async ({ tree }) => (await writers()).placementTable(tree),
    },
    {
      id: "built-tree",
      title: "The whole tree that was built, as Newick",
      fileName: "built.nwk",
      mediaType: "text/plain",
      lacks: ({ tree }) => (tree.origin ? undefined : "sequences or species in place of a tree"),
      write: async ({ tree }) => (await writers()).builtNewick(tree),
    },
  ];
}
