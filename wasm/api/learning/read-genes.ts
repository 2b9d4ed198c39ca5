// Tables of genes, as Roary, Panaroo, OrthoFinder, CAFE, QIIME and ABRicate write them.
import type { Table } from "#engine";
import { type Core, createCore } from "../engine.js";
import { InputError } from "../errors.js";
import type { Content } from "../formats/content.js";
import { matchEachName } from "../formats/names.js";
import { useTable } from "../formats/table.js";
import { inQuotes, listed } from "../formats/wording.js";
import type { Tree } from "../tree.js";
import { joinToTips, keepProfiles, type ProfileData } from "./profile-data.js";

/** A row of sums may also have no name at all. */
const total = /^(|(grand )?totals?|sum|num_found)$/i;

const hitsOf = (tree: Tree, names: string[]): number =>
  matchEachName(tree, names).filter(({ length }) => length > 0).length;

/** ABRicate names each sample by its file, as in reports/iso1.tab. */
function sampleNames(tree: Tree, files: string[]): string[] {
  const stems = files.map((file) => file.replace(/^.*[\\/]|\.[a-z]+(\.gz)?$/gi, ""));
  return hitsOf(tree, stems) > hitsOf(tree, files) ? stems : files;
}

/** The column that names the rows, and the columns that may hold data. */
function splitColumns(tree: Tree, columns: string[]): [number, number[]] {
  // CAFE puts a description in front of each family's name.
  if (/^desc/i.test(columns[0] ?? "") && /\bid$/i.test(columns[1] ?? "")) {
    return [1, [...columns.keys()].slice(2)];
  }
  const names = matchEachName(tree, columns).findIndex(({ length }) => length === 0);
  if (names < 0) throw new InputError("Every column is a tip's. Add one with the genes' names.");
  return [names, [...columns.keys()].filter((at) => at !== names)];
}

function genesIn(tree: Tree, core: Core, table: Table): ProfileData {
  const columns = core.tableTitles(table);
  const [nameColumn, others] = splitColumns(tree, columns);
  const across = others.map((at) => columns[at] as string);
  const written = core.cellsDown(table, nameColumn);
  const down = /^#?FILE$/.test(columns[0] ?? "") ? sampleNames(tree, written) : written;
  const hitsAcross = hitsOf(tree, across);
  // Genes and tips may both be called 1, 2, 3. Then the side with fewer other names is the tips'.
  const lead = hitsAcross - hitsOf(tree, down) || down.length - across.length;
  if (lead === 0 && hitsAcross > 0) {
    throw new InputError("Both the rows and the columns are named after tips. Rename the genes.");
  }
  const tipsAcross = lead >= 0;
  const [names, tipNames] = tipsAcross ? [down, across] : [across, down];
  const joined = joinToTips(tree, tipNames, tipsAcross ? "column" : "row");
  const genes = [...names.keys()].filter((at) => !total.test(names[at] as string));
  if (genes.length === 0) throw new InputError("The file names the tips, but no genes.");

  const columnOf = (at: number): number => others[at] as number;
  const read = core.readPresences(
    table,
    tipsAcross,
    tipsAcross ? joined.records.map(columnOf) : joined.records,
    Int32Array.from(tipsAcross ? genes : genes.map(columnOf)),
  );
  const descriptions = new Set(read.descriptions);
  const all = {
    names: genes.map((at) => names[at] as string),
    tips: joined.tips,
    states: read.states,
    notices: [...core.tableNotices(table), ...joined.notices, ...read.notices],
  };
  const leftOut = [
    ...names.filter((name) => total.test(name)),
    ...all.names.filter((_, gene) => descriptions.has(gene)),
  ];
  if (leftOut.length > 0) {
    all.notices.push(`Left out, as a total or a description: ${listed(leftOut.map(inQuotes))}.`);
  }
  return keepProfiles(all, (gene) => !descriptions.has(gene));
}

/** The tips may name the columns or the rows. */
export async function readGenes(tree: Tree, content: Content): Promise<ProfileData> {
  // A core of its own gives the table's memory back afterwards.
  const core = await createCore();
  return useTable(core, content, (table) => genesIn(tree, core, table));
}
