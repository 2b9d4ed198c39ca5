// The opening screen, and starting from sequences, species or several files at once.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { readTree, sample, uniformBands } from "phylodpp";
import { fromRoot } from "../api/support.mjs";
import { drop, headline, openSample, press, saved, savedPicks } from "./sample-support.mjs";
import { startSite } from "./support.mjs";
import { countries, newick, shownFile, tableOf } from "./workspace-support.mjs";

const site = await startSite();
after(site.close);

const read = (path) => readFileSync(fromRoot(path));
const aboutTree = (page) => page.locator(".sidebar-tree .loaded-file").first().textContent();
const dump = Object.fromEntries(
  ["names", "nodes", "merged"].map((name) => [
    `${name}.dmp`,
    read(`tests/data/taxdump/${name}.dmp`),
  ]),
);
const invented = "Vela rubra\nVela alba\nOrrin minor\nMorva alta\n";

test("the first picture beats uniform draws on both gauges, and spares the outbreak", async (t) => {
  const page = await openSample(t, site);
  const tree = await readTree(read("web/src/examples/oversampled.nwk"));
  const [draw] = sample(tree, { k: 16, seed: 1 }).draws;
  assert.deepEqual(await savedPicks(page), draw.tips);
  const { diversity, distance } = uniformBands(tree, { k: 16, seed: 1 });
  assert.ok(draw.pd > Math.max(...diversity) && draw.meanDistance < Math.min(...distance));
  assert.ok(draw.tips.filter((tip) => tip.startsWith("City")).length <= 2);
});

test("the opening screen has an example of sequences and of species", async (t) => {
  const page = await openSample(t, site);
  await press(page, "sequences");
  assert.equal(await headline(page), "8 of 60 tips");
  assert.match(await aboutTree(page), /guide tree/i);
  assert.equal(String(await saved(page, "picks.fasta")).match(/^>/gm).length, 8);
  await press(page, "species");
  assert.equal(await headline(page), "10 of 60 tips");
  const picks = await savedPicks(page);
  assert.deepEqual(await savedPicks(await openSample(t, site, page.url())), picks);
});

test("picks from an alignment come back in its format, beside the tree that was built", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=2");
  const rows = [..."WYFH"].map((end, at) => `p${at} ${"MKVLA".repeat(8)}${end.repeat(4)}\n`);
  await drop(page, { "mine.sto": `# STOCKHOLM 1.0\n${rows.join("")}//\n` });
  const files = unzipSync(await saved(page, "Download all"));
  assert.match(String(Buffer.from(files["picks.sto"])), /^# STOCKHOLM/);
  assert.equal((await readTree(files["built.nwk"])).tips, 4);
});

test("species that the bundled taxonomy lacks wait for a dump, which goes into the zip", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=2");
  await drop(page, { "mine.txt": "Orrin minor\nMorva alta\nMorva maris\n" });
  assert.match(await page.getByRole("alert").textContent(), /kept until you open a taxonomy/);
  await drop(page, { "taxdump.zip": zipSync(dump) });
  assert.deepEqual([await shownFile(page), await headline(page)], ["mine.txt", "2 of 3 tips"]);
  const [picks, zip] = [await savedPicks(page), await saved(page, "Download all")];
  await press(page, "Undo");
  await drop(page, { "work.zip": zip });
  assert.deepEqual(await savedPicks(page), picks);
});

test("with a taxonomy at hand, FASTA is read as sequences until species are asked for", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=2");
  const records = invented
    .trim()
    .split("\n")
    .map((name, at) => `>p${at} [${name}]\n${"MKVLA".repeat(8)}${"WYFH"[at].repeat(4)}\n`);
  await drop(page, { ...dump, "mine.fasta": records.join("") });
  assert.match(await aboutTree(page), /guide tree/i);
  await press(page, "Use the species in the headers");
  assert.doesNotMatch(await aboutTree(page), /guide tree/i);
  assert.equal(await headline(page), "2 of 4 tips");
});

test("a packed tree, its table and its sequences can be dropped together", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=3");
  await drop(page, { "four.nwk.zst": read("tests/data/packed/four.nwk.zst") });
  assert.equal(await headline(page), "3 of 4 tips");
  await drop(page, {
    "all.fasta": [..."ABCDEFGHIJKL"].map((name) => `>${name}\nACGT\n`).join(""),
    "mine.csv": tableOf(countries),
    "mine.zip": zipSync({ "mine.nwk": Buffer.from(newick) }),
  });
  const files = unzipSync(await saved(page, "Download all"));
  const lines = (name) => String(Buffer.from(files[name])).trimEnd().split("\n");
  assert.deepEqual(
    lines("picks.fasta").filter((line) => line.startsWith(">")),
    lines("picks.txt").map((tip) => `>${tip}`),
  );
  assert.equal(lines("picks.metadata.tsv").length, 4);

  await drop(page, { "one.nwk": "(A,B);", "two.nwk": "(C,D);" });
  assert.match(await page.getByRole("alert").textContent(), /one\.nwk, two\.nwk/);
  assert.equal(await shownFile(page), "mine.zip");
});
