// Public files as their programs wrote them. Skipped where they are absent.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "#api";

const folder = new URL("../../../shared/real/", import.meta.url);
const skip = !existsSync(folder);
const real = (name) => readFileSync(new URL(name, folder));

test("the ranks in Web of Life's lineages are those of its table of ranks", { skip }, async () => {
  const tree = await api.readTree(real("wol_10575.nwk.gz"));
  const lineages = await api.readMetadata(tree, real("wol_10575.lineages.txt.gz"));
  const ranks = await api.readMetadata(tree, real("wol_10575.ranks.tsv.gz"));
  for (const rank of ["kingdom", "phylum", "class", "order", "family", "genus", "species"]) {
    assert.deepEqual(api.textColumn(lineages, rank), api.textColumn(ranks, rank));
  }
});

test("each phylum of GTDB's tree holds the tips of its clade", { skip }, async () => {
  const tree = await api.readTree(real("gtdb_bac120.tree.gz"));
  const phyla = api.columnValues(api.treeMetadata(tree), "phylum");
  assert.equal(phyla.length, 126);
  for (const [name, tips] of phyla) assert.equal(api.findClade(tree, `p__${name}`).tips, tips);
});

test("the legend of Zika's decimal dates has distinct and true labels", { skip }, async () => {
  const metadata = api.treeMetadata(await api.readTree(real("zika_auspice_v2.json")));
  const { labels, classes } = api.legendOfColumn(metadata, "num_date", 20, 6);
  assert.equal(new Set(labels).size, 6);
  for (const [tip, year] of api.numberColumn(metadata, "num_date").entries()) {
    const label = labels[classes[tip]];
    const least = Number(/^(?:\u2265 )?([\d.]+)/.exec(label)?.[1] ?? 0);
    const below = Number(/< ([\d.]+)/.exec(label)?.[1] ?? 9999);
    assert.ok(least <= year && year < below, `${year} in ${label}`);
  }
});
