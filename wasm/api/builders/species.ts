// The taxonomy of the user's own species.
import type { PlacedEntries } from "#builders";
import { guard } from "../engine.js";
import { InputError } from "../errors.js";
import { commentOf } from "../formats/nested.js";
import type { TreeText } from "../formats/read-tree.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import { tipNames } from "../tree.js";
import { type Built, builtText, createBuilders, type Placement } from "./built.js";
import { currentDump, loadTaxonomy, usingUp } from "./dumps.js";
import type { BuildOptions, Origin } from "./origin.js";
import { type Entries, type Entry, entriesOf, speciesInHeader } from "./species-table.js";

/** The columns that the taxonomy adds. */
const addedColumns = /^(domain|realm|kingdom|phylum|class|order|family|genus|species|placed_by)$/i;
/** Beyond this, a table's other cells would be most of the memory that the tree takes. */
const mostCarriedCells = 5e6;

const ways: Record<string, string> = {
  id: "by id",
  "merged id": "by a merged id",
  name: "by name",
  synonym: "by a synonym",
  "common name": "by a common name",
  species: "under their species",
  genus: "under their genus",
};

const entryCount = (count: number): string => counted(count, "entry", "entries");

function placementOf({ label, ids, name }: Entry, at: number, placed: PlacedEntries): Placement {
  const how = placed.how[at] as string;
  const sought = [ids, name].filter(Boolean).join(" ");
  if (!(how in ways)) return { entry: label, sought, how, choices: placed.taxa[at] || undefined };
  const [taxon, taxonId, rank] = [placed.taxa[at], placed.ids[at], placed.ranks[at]];
  return { entry: label, sought, how, taxon, taxonId, rank };
}

function failures(placements: readonly Placement[]): string[] {
  const unknown = placements.filter(({ how }) => how === "unknown");
  const ambiguous = placements.filter(({ how }) => how === "ambiguous");
  const notices: string[] = [];
  if (unknown.length > 0) {
    const names = listed(
      unknown.map(({ entry }) => inQuotes(entry)),
      3,
    );
    notices.push(`Left out, as not found: ${entryCount(unknown.length)}, ${names}.`);
  }
  if (ambiguous[0]) {
    const { entry, choices } = ambiguous[0];
    notices.push(
      `Left out, as ambiguous: ${entryCount(ambiguous.length)}. ${inQuotes(entry)} could be in ` +
        `${choices}. A taxon id that the taxonomy knows would settle it.`,
    );
  }
  return notices;
}

const renewal = (date: string): string =>
  `The bundled taxonomy lacks names and ids newer than ${date}. For today's, download ` +
  `${currentDump} and give it as the taxonomy (--taxonomy, or drop it on the page).`;

/** A row that repeats another's label and species, as a second hit on one subject does. */
function withoutRepeats(entries: Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(
    ({ label, ids, name }) => seen.size < seen.add(`${label}\0${ids}\0${name}`).size,
  );
}

async function placeEntries(
  { entries: all, place }: Entries,
  options: BuildOptions,
  records?: Built["records"],
): Promise<TreeText> {
  const entries = withoutRepeats(all);
  const loaded = await loadTaxonomy(options.taxonomy, options.onProgress);
  const { date } = loaded.taxonomy;
  const carries = entries.length * (entries[0]?.cells.length ?? 0) <= mostCarriedCells;
  const comment = ({ cells }: Entry): string =>
    commentOf(
      cells
        .filter(([, cell]) => carries && cell !== "")
        .map(([title, cell]) => [addedColumns.test(title) ? `given ${title}` : title, cell]),
    );
  const placed = usingUp(loaded, (taxonomy) =>
    taxonomy.place({
      labels: entries.map(({ label }) => label),
      ids: entries.map(({ ids }) => ids),
      names: entries.map(({ name }) => name.normalize().replaceAll("\xa0", " ")),
      comments: entries.map(comment),
    }),
  );
  options.onProgress?.(1);
  const placements = entries.map((entry, at) => placementOf(entry, at, placed));
  const counts: Record<string, number> = {};
  for (const how of placed.how) counts[how] = (counts[how] ?? 0) + 1;
  const found = placements.filter(({ how }) => how in ways).length;

  const isBundled = options.taxonomy === undefined;
  const source = (isBundled ? "NCBI Taxonomy" : "the given taxonomy") + (date && ` of ${date}`);
  const advice = isBundled && (counts.unknown || counts.genus) ? [renewal(date)] : [];
  // Any text has a line or two that start with the name of some genus.
  const isGuess = place === undefined && options.from === undefined;
  if (found === 0 || (isGuess && 5 * found < entries.length)) {
    const lead = isGuess
      ? "This is not a tree or sequences, and as a list of species"
      : "As species";
    const few = `${lead}, ${source} places ${found} of its ${entryCount(entries.length)}.`;
    const reasons = failures(placements).map((text) =>
      text.replace(/^Left out, as (.)/, (_, first) => first.toUpperCase()),
    );
    throw new InputError([few, ...reasons, ...advice].join(" "), "no-species-placed");
  }

  const how = Object.entries(ways)
    .filter(([way]) => counts[way])
    .map(([way, words]) => counted(counts[way] as number, words, words))
    .join(", ");
  const share = `${found < entries.length ? counted(found, "of ", "of ") : ""}${entryCount(entries.length)}`;
  const origin: Origin = {
    kind: "species",
    title: `${entryCount(found)} in ${source}`,
    sentence: `We placed ${share} in ${source} (${how}), and took their taxonomy as the tree.`,
    ...(records && { recordsEnding: "fasta" }),
    ...(date && { taxonomyDate: date }),
    placements: counts,
  };
  const notices = [
    `Placed ${share} in ${source}${place ? `, from ${place}` : ""}: ${how}.`,
    ...failures(placements),
    ...advice,
  ];
  if (entries.length < all.length) {
    const repeats = counted(all.length - entries.length, "entry repeats", "entries repeat");
    notices.push(`${repeats} an earlier one's name and species. Only the first counts.`);
  }
  if (!carries) notices.push("To use the other columns of so large a table, give it as metadata.");
  return builtText(origin, { newick: placed.newick, placements, records }, notices);
}

/** Nothing where the rows show no sign of species. */
export async function treeOfSpecies(
  rows: string[][],
  options: BuildOptions,
): Promise<TreeText | undefined> {
  const entries = entriesOf(rows, options.from === "species", options.speciesColumn);
  return entries && placeEntries(entries, options);
}

export async function treeOfHeaders(bytes: Uint8Array, options: BuildOptions): Promise<TreeText> {
  const core = await createBuilders();
  const fasta = guard(core, () => new core.Fasta(bytes));
  const [labels, headers] = [fasta.names(), fasta.headers()];
  const entries = headers.map((header, at): Entry => {
    const label = labels[at] as string;
    const description = header.slice(label.length).trim();
    const { ids, name } = speciesInHeader(header);
    // Without such marks, a header is often an accession and a species, or a species alone.
    const guess = /^[A-Z][a-z]+([ _]|$)/.test(header) ? header : description;
    return { label, ids, name: name || (ids ? "" : guess), cells: [["description", description]] };
  });
  return placeEntries({ entries, place: "the FASTA headers" }, options, (tree, tips) => {
    const picked = new Set(tipNames(tree, tips));
    const chosen = Int32Array.from(labels.keys()).filter((at) => picked.has(labels[at] as string));
    return guard(core, () => fasta.write(chosen));
  });
}
