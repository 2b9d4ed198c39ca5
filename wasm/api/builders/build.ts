// Decides, by its content, how a file that is no tree becomes one.
import { InputError } from "../errors.js";
import type { TreeText } from "../formats/read-tree.js";
import type { BuildOptions, TaxonomySource } from "./origin.js";
import { sequenceFormatOf, treeOfSequences } from "./sequences.js";

/** Tables that are known by their first lines, which would mislead the reader of lineages. */
const hitsOrAssemblies = /^# ?(T?BLAST[NPX]|DIAMOND|Fields:|assembly_accession)/m;

/** A whole dump as a tree, cut at species. */
export async function treeOfDump(dump: TaxonomySource, options: BuildOptions): Promise<TreeText> {
  return (await import("./parents.js")).wholeTaxonomy(dump, options);
}

/** `asLineages` reads the file as a table of lineages, or throws "not-a-tree". */
export async function buildTree<Lineages>(
  bytes: Uint8Array,
  options: BuildOptions,
  asLineages: () => Promise<Lineages>,
): Promise<TreeText | Lineages> {
  const { from, taxonomy, speciesColumn } = options;
  const start = new TextDecoder().decode(bytes.subarray(0, 2 ** 16));
  const format = sequenceFormatOf(start);
  if (format === "fasta" && (from === "species" || (!from && taxonomy !== undefined))) {
    return (await import("./species.js")).treeOfHeaders(bytes, options);
  }
  if (format && (!from || from === "sequences")) return treeOfSequences(bytes, format, options);
  if (from === "sequences") {
    const formats = "FASTA, A2M, A3M, Stockholm, Clustal or PHYLIP";
    throw new InputError(`These are not sequences in ${formats}.`, "bad-sequences");
  }
  if (start.startsWith("phylodpp taxonomy ")) return treeOfDump(bytes, options);

  const asTable = async (): Promise<TreeText | undefined> => {
    const { rows, lines } = await (await import("../formats/table.js")).readGrid(bytes);
    const { treeOfParents } = await import("./parents.js");
    const { treeOfSpecies } = await import("./species.js");
    const tree = from === "species" ? undefined : await treeOfParents({ rows, lines }, options);
    return tree ?? treeOfSpecies(rows, options);
  };
  const isAsked = [from, taxonomy, speciesColumn].some((option) => option !== undefined);
  if (isAsked || hitsOrAssemblies.test(start)) return (await asTable()) ?? asLineages();
  try {
    return await asLineages();
  } catch (error) {
    const tree = error instanceof InputError && error.code === "not-a-tree" && (await asTable());
    if (!tree) throw error;
    return tree;
  }
}
