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

const total = /^((grand )?totals?|sum|num_found)$/i;

const hitsOf = (tree: Tree, names: string[]): number =>
  matchEachName(tree, names).filter(({ length }) => length > 0).length;

/** ABRicate names each sample by its file, as in reports/iso1.tab. */
function sampleNames(tree: Tree, files: string[]): string[] {
  const stems = files.map((file) => file.replace(/^.*[\\/]|\.[a-z]+(\.gz)?$/gi, ""));
  return hitsOf(tree, stems) > hitsOf(tree, files) ? stems : files;
}

function genesIn(tree: Tree, core: Core, table: Table): ProfileData {
  const columns = core.tableTitles(table);
  // CAFE puts a description in front of each family's name.
  const first = /^desc/i.test(columns[0] ?? "") && /\bid$/i.test(columns[1] ?? "") ? 2 : 1;
  const across = columns.slice(first);
  const written = core.cellsDown(table, first - 1);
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

  const [tipsFrom, genesFrom] = tipsAcross ? [first, 0] : [0, first];
  const read = core.readPresences(
    table,
    tipsAcross,
    joined.records.map((at) => tipsFrom + at),
    Int32Array.from(genes, (at) => genesFrom + at),
  );
  const descriptions = new Set(read.descriptions);
  const all = {
    names: genes.map((at) => names[at] as string),
    tips: joined.tips,
    states: read.states,
    notices: [...core.tableNotices(table), ...joined.notices, ...read.notices],
  };
  const others = [
    ...names.filter((name) => total.test(name)),
    ...all.names.filter((_, gene) => descriptions.has(gene)),
  ];
  if (others.length > 0) {
    all.notices.push(`Left out, as a total or a description: ${listed(others.map(inQuotes))}.`);
  }
  return keepProfiles(all, (gene) => !descriptions.has(gene));
}

/** The tips may name the columns or the rows. */
export async function readGenes(tree: Tree, content: Content): Promise<ProfileData> {
  // A core of its own gives the table's memory back afterwards.
  const core = await createCore();
  return useTable(core, content, (table) => genesIn(tree, core, table));
}
