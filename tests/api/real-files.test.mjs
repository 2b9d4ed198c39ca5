// Public files as their programs wrote them. They are not part of the repository.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "#api";
import { assertClose, fromRoot } from "./support.mjs";

const folder = fromRoot("../shared/real");
const real = (name) => readFileSync(`${folder}/${name}`);
const skip = !existsSync(folder);
const countsOf = ({ trees, tips, nodes, height }) => ({ trees, tips, nodes, height });

async function tipsMatched(tree, file) {
  if (!file.includes(".fasta")) {
    return (await api.readMetadata(tree, real(file))).rowOfTip.filter((row) => row >= 0).length;
  }
  const { missing } = await api.pickSequences(tree, [...Array(tree.tips).keys()], real(file));
  return tree.tips - missing.length;
}

for (const entry of skip ? [] : JSON.parse(real("manifest.json"))) {
  test(entry.file, async () => {
    // The manifest describes each file's first tree.
    const tree = await api.readTree(real(entry.file), { tree: 1 });
    assert.deepEqual(countsOf(tree), countsOf(entry));
    assert.equal(tree.totalLength?.toPrecision(9), entry.total_length?.toPrecision(9));
    for (const { file, tips_matched_exactly: expected } of entry.companions) {
      if (expected) assert.equal(await tipsMatched(tree, file), expected, file);
    }
    const k = Math.min(20, tree.tips);
    const [{ tips, pd }] = api.sample(tree, { k, seed: 1 }).draws;
    assert.equal(api.matchNames(tree, tips).tips.length, k);
    assert.ok(
      pd > 0 &&
        pd <=
          api.sample(tree, { k, method: "max-pd", kernel: "unrooted" }).draws[0].pd * (1 + 1e-12),
    );
  });
}

test("medoids and max-pd equal the optima of PARNAS and IQ-TREE", { skip }, async () => {
  const { about: _, ...optima } = JSON.parse(real("optima.json"));
  for (const [file, byK] of Object.entries(optima)) {
    const tree = await api.readTree(real(file));
    for (const [k, best] of Object.entries(byK)) {
      const draw = (method, kernel) => api.sample(tree, { k: Number(k), method, kernel }).draws[0];
      assertClose(draw("medoids").meanDistance * tree.tips, best.sum_of_distances);
      assertClose(draw("max-pd").pd, best.pd);
      assertClose(draw("max-pd", "lengths").rootedPd, best.rooted_pd);
    }
  }
});

test("real lineage tables give their taxonomies", { skip }, async () => {
  const read = (name) => api.readTree(real(name));
  assert.deepEqual(
    countsOf(await read("ncbi2018_eukaryota.lineages.tsv")),
    countsOf(await read("ncbi2018_eukaryota.nwk")),
  );
  assert.equal((await read("orthodb11_all_life.lineages.tsv.gz")).tips, 28_055);
  const genomes = api.tipNames(await read("wol_10575.nwk.gz")).sort();
  for (const name of ["wol_10575.lineages.txt.gz", "wol_10575.ranks.tsv.gz"]) {
    assert.deepEqual(api.tipNames(await read(name)).sort(), genomes);
  }
});
