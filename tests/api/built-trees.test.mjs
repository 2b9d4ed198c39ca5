// Starting without a tree: from sequences, species, a table of parents or a whole dump.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { simulatedFasta } from "../bench/sequence-sets.mjs";
import {
  assertRefusal,
  cli,
  fromRoot,
  linesOf,
  output,
  refused,
  scratch,
  scratchFile,
} from "./support.mjs";

const folder = fromRoot("tests/data/taxdump");
const dumpFiles = ["names.dmp", "nodes.dmp", "merged.dmp"];
const taxonomy = Object.fromEntries(
  dumpFiles.map((name) => [name, readFileSync(join(folder, name))]),
);
const archive = join(scratch, "taxdump.tar.gz");
spawnSync("tar", ["-czf", archive, "-C", folder, ...dumpFiles]);

const text = (bytes) => new TextDecoder().decode(bytes);
const column = (tree, name) => api.textColumn(api.treeMetadata(tree), name);
const placed = (tree) =>
  api
    .placementsOf(tree)
    .map(({ entry, how, taxonId }) => `${entry}: ${how} ${taxonId ?? ""}`.trim());

/** The sequences of a FASTA file, by name. */
const sequencesIn = (fasta) =>
  new Map(
    String(fasta)
      .split(/^>/m)
      .slice(1)
      .map((record) => [/^\S+/.exec(record)[0], record.replace(/^.*|\s/g, "").toUpperCase()]),
  );

function columnsAlike(one, other) {
  const count = (fits) => [...one].filter((letter, at) => fits(letter, other[at])).length;
  const isLetter = (letter) => /[A-Z]/.test(letter);
  return {
    same: count((first, second) => isLetter(first) && first === second),
    both: count((first, second) => isLetter(first) && isLetter(second)),
    shorter: Math.min(
      count(isLetter),
      count((_, second) => isLetter(second)),
    ),
  };
}

test("each format of sequences gives one tree, and its picks back in that format", async () => {
  const rows = [...sequencesIn(simulatedFasta(12, 80, { change: 0.2 }))];
  const lines = (between) => rows.map((row) => `${row.join(between)}\n`).join("");
  const files = {
    fasta: lines("\n").replace(/^s/gm, ">s"),
    a3m: lines("\n").replace(/^s/gm, ">s").replace(/\n$/, "acg\n"),
    sto: `# STOCKHOLM 1.0\n\n${lines("  ")}//\n`,
    aln: `CLUSTAL O(1.2.4) multiple sequence alignment\n\n${lines("  ")}`,
    phy: ` 12 80\n${lines(" ")}`,
  };
  const newick = api.builtNewick(await api.readTree(files.fasta));
  assert.match(newick, /^[(),s\d.:e-]+;\n$/);
  for (const [ending, content] of Object.entries(files)) {
    const tree = await api.readTree(content.replaceAll("\n", "\r\n"));
    assert.equal(tree.origin.recordsEnding, ending);
    assert.match(tree.notices[0], /12 aligned DNA sequences.*not a phylogeny/);
    assert.equal(api.builtNewick(tree), newick);
    const [{ tips, indices }] = api.pick(tree, { k: 4, method: "max-pd" }).draws;
    const again = await api.readTree(api.pickedRecords(tree, indices));
    assert.deepEqual(api.tipNames(again).sort(), tips.toSorted());
  }
});

test("names and descriptions stay as they are, and the order of records does not matter", async () => {
  const records = [
    '>it\'s[&a=1] one, "two" [x]\nACGTACGTAA\n',
    ">b\nACGTACGTTT\n",
    ">c(3)\nAGGTACCTTT\n",
  ];
  const tree = await api.readTree(records.join(""));
  assert.deepEqual(api.tipNames(tree).sort(), ["b", "c(3)", "it's[&a=1]"]);
  assert.deepEqual(column(tree, "description").filter(Boolean), ['one, "two" [x]']);
  assert.deepEqual(api.tipNames(await api.readTree(api.builtNewick(tree))), api.tipNames(tree));
  const reversed = await api.readTree(records.toReversed().join(""));
  assert.equal(api.builtNewick(reversed), api.builtNewick(tree));
  const species = await api.readTree("  >Vela rubra\nACGT\n>Vela alba\nACGA\n");
  assert.deepEqual(api.tipNames(species).sort(), ["Vela alba", "Vela rubra"]);
});

test("too many sequences are refused before any is compared", async () => {
  const onProgress = () => assert.fail("The work began.");
  await assert.rejects(api.readTree(">s\nACGT\n".repeat(500_001), { onProgress }), {
    code: "too-many-sequences",
  });
});

test("cover by identity holds on the sequences, and keeps and excludes what it is told to", () => {
  const path = fromRoot("data/examples/sequences.fasta");
  const sequences = sequencesIn(readFileSync(path));
  const [table, records] = ["identities.tsv", "records.fasta"].map((name) => join(scratch, name));
  const picks = linesOf(
    output([
      ...["sample", path, "--method", "cover", "--identity", "0.8"],
      ...["--keep", scratchFile("keep.txt", "alpha_07\nalpha_08\n")],
      ...["--exclude", scratchFile("exclude.txt", "alpha_01\nalpha_02\n")],
      ...["--out-identities", table, "--out-records", records],
    ]),
  );
  assert.deepEqual(picks.filter((name) => /alpha_0[1278]/.test(name)).sort(), [
    "alpha_07",
    "alpha_08",
  ]);
  assert.ok(picks.length < 30);
  assert.deepEqual([...sequencesIn(readFileSync(records)).keys()].sort(), picks.toSorted());
  const rows = linesOf(readFileSync(table, "utf8")).slice(1);
  assert.equal(rows.length, 60);
  for (const [tip, pick, identity] of rows.map((row) => row.split("\t"))) {
    const { same, shorter } = columnsAlike(sequences.get(tip), sequences.get(pick));
    assert.ok(picks.includes(pick) && same / shorter >= 0.8);
    assert.ok(Math.abs(identity - same / shorter) < 1e-6);
  }
  assertRefusal(["sample", path, "--method", "cover", "--identity", "90"], /from 0 to 1/);
});

const dhfr = fromRoot("../shared/sequences/dhfr.a2m.gz");
test("twenty medoids of DHFR have a mean identity of 62%", {
  skip: !existsSync(dhfr),
}, async () => {
  const tree = await api.readTree(readFileSync(dhfr));
  const all = sequencesIn(text(api.pickedRecords(tree, [...Array(tree.tips).keys()])));
  const picks = api.pick(tree, { k: 20, method: "medoids" }).draws[0].tips;
  let sum = 0;
  for (const sequence of all.values()) {
    const alike = picks.map((pick) => columnsAlike(sequence, all.get(pick)));
    sum += Math.max(...alike.map(({ same, both }) => same / both));
  }
  assert.ok(sum / all.size >= 0.62, `${sum / all.size}`);
});

test("a list of species becomes its taxonomy, with ranks, and says what was not placed", async () => {
  const list = "Species\nVela_rubra\n900\ntxid121\nVela nova\nMorva\nNobody\nMorva alta\n900\n";
  const tree = await api.readTree(list, { taxonomy });
  assert.deepEqual(placed(tree), [
    "Vela_rubra: name 111",
    "900: merged id 111",
    "txid121: id 121",
    "Vela nova: genus 110",
    "Morva: ambiguous",
    "Nobody: unknown",
    "Morva alta: name 211",
  ]);
  assert.deepEqual(api.tipNames(tree), ["Morva alta", "txid121", "Vela nova", "900", "Vela_rubra"]);
  assert.deepEqual(column(tree, "genus"), ["Morva", "Orrin", "Vela", "Vela", "Vela"]);
  assert.deepEqual(tree.notices, [
    "Placed 5 of 7 entries in the given taxonomy: 1 by id, 1 by a merged id, 2 by name, 1 under their genus.",
    'Left out, as not found: 1 entry, "Nobody".',
    'Left out, as ambiguous: 1 entry. "Morva" could be in Morva (130, in Velata) or Morva (210, in Morvophyta). A taxon id that the taxonomy knows would settle it.',
    "1 entry repeats an earlier one's name and species. Only the first counts.",
  ]);
  const { tips } = api.pick(tree, { k: 3, groupBy: "genus", maxPerGroup: 1 }).draws[0];
  assert.deepEqual(tips.slice(0, 2), ["Morva alta", "txid121"]);
  assert.equal((await api.readTree(list, { taxonomy, clade: "Velidae" })).tips, 4);
});

test("tables and headers give the user's own entries as tips", async () => {
  const hit = (name, rest) => `q1\t${name}\t91.2\t121\t9\t0\t1\t121\t1\t121\t2e-50\t210${rest}\n`;
  const hits = (...rests) => ["h1", "h2", "h3"].map((name, at) => hit(name, rests[at])).join("");
  const files = [
    hits("\t111", "\t777;111", "\t211"),
    hits("\t122\tVela rubra", "\t122\tVela rubra;Vela alba", "\t122\tMorva alta"),
    hits("\tkinase [Vela rubra]", "\tkinase [Vela rubra]", "\tkinase [Morva alta]"),
    "# BLASTP 2.15.0+\n# Query: q1\n# Fields: query acc.ver, subject acc.ver, evalue, subject tax ids\n" +
      "# 3 hits found\nq1\th1\t1e-9\t111\nq1\th2\t1e-9\t111\nq1\th3\t1e-9\t211\n# BLAST processed 1 queries\n",
    "## See the README for a description of the columns.\n#assembly_accession\ttaxid\torganism_name\n" +
      "h1\t111\tVela rubra\nh2\t777\tVela rubra Z1\nh3\t211\tMorva alta\n",
    "My samples\n\ncode;mass;Scientific name\nh1;1,5;Vela rubra\nh2;2;Vela rubra\nh3;3;Morva alta\n",
    "h1,112,Vela rubra\nh2,112,Vela rubra\nh3,112,Morva alta\n",
    ">h1 Kinase OS=Vela alba OX=111 GN=k\nMK\n>h2 kinase [[Vela] rubra]\nML\n>h3 n=2 Tax=Morva alta RepID=x\nMV\n",
  ];
  for (const file of files) {
    const newick = api.builtNewick(await api.readTree(file, { taxonomy }));
    assert.match(newick, /\(h3\)Morva\).*\(\(h1,h2\)'Vela rubra'\)/, file);
  }
  const fasta = await api.readTree(files.at(-1), { taxonomy });
  assert.equal(text(api.pickedRecords(fasta, [0])), ">h3 n=2 Tax=Morva alta RepID=x\nMV\n");
  assert.deepEqual(column(await api.readTree(files[0], { taxonomy }), "pident"), [
    "91.2",
    "91.2",
    "91.2",
  ]);

  await assert.rejects(api.readTree(hits("", "", "")), refused(/no taxon ids/));
  const unclear = hits("\t120\t111", "\t121\t111", "\t122\t211");
  await assert.rejects(api.readTree(unclear), refused(/not clear which column/));
  const chosen = await api.readTree(unclear, { taxonomy, speciesColumn: "14" });
  assert.deepEqual(placed(chosen), ["h1: id 111", "h2: id 111", "h3: id 211"]);
  await assert.rejects(api.readTree("A,111\nB,121\n"), refused(/This is not a tree/));
});

test("a dump is the same as an archive, a folder or packed, and is a tree itself", async () => {
  const packed = join(scratch, "packed.taxonomy");
  output(["taxonomy", archive, "--date", "1999-05", "--out", packed]);
  const list = scratchFile("list.txt", "Velella rubra\n900\nOrrin nova\nNobody\n");
  const placements = join(scratch, "placements.tsv");
  for (const dump of [archive, folder, packed]) {
    const ran = cli([
      "sample",
      list,
      "-k",
      "3",
      "--taxonomy",
      dump,
      "--out-placements",
      placements,
    ]);
    assert.equal(ran.stdout, "Orrin nova\n900\nVelella rubra\n", ran.stderr);
    assert.equal(/taxonomy of 1999-05/.test(ran.stderr), dump === packed);
    assert.deepEqual(linesOf(readFileSync(placements, "utf8")).slice(3), [
      "Orrin nova\tOrrin nova\tgenus\tOrrin\t120\tgenus\t",
      "Nobody\tNobody\tunknown\t\t\t\t",
    ]);
  }
  for (const dump of [archive, packed].map((path) => readFileSync(path))) {
    assert.ok(await api.isTaxdump(dump));
    assert.equal((await api.readTree(dump)).tips, 8);
  }
  assert.ok(!(await api.isTaxdump(readFileSync(list))));
  assertRefusal(["sample", list, "-k", "1", "--taxonomy", list], /not a dump/);
  assertRefusal(["taxonomy", archive, "--out", archive], /the dump itself/);
  const cut = readFileSync(archive).subarray(0, 400);
  await assert.rejects(api.readTree("111", { taxonomy: cut }), { code: "damaged-file" });
});

test("a table of parents is a tree", async () => {
  const table =
    "id\tname\trank\tparent\nc\tCato\tspecies\tg\ng\tGenus\tgenus\tr\nd\tDido\tspecies\tg\ne\tEos\tspecies\tr\n";
  const tree = await api.readTree(table);
  assert.equal(api.builtNewick(tree), "(Eos,(Cato,Dido)Genus)r;\n");
  assert.deepEqual(column(tree, "genus"), ["", "Genus", "Genus"]);
  assert.match((await api.readTree(`${table}d\tDido\tspecies\tr\n`)).notices[1], /line 6/);
  await assert.rejects(api.readTree("child,parent\na,b\nb,a\n"), refused(/its own ancestor/));
});

test("the bundled taxonomy names its date, and where entries fail, how to get today's", async () => {
  const example = readFileSync(fromRoot("data/examples/species.txt"), "utf8");
  const tree = await api.readTree(`${example}Cutibacterium acnes\n`);
  assert.equal(tree.tips, 60);
  assert.match(tree.origin.sentence, /60 of 61 entries in NCBI Taxonomy of 2013/);
  assert.match(tree.notices.at(-1), /taxdump\.tar\.gz/);
  assert.equal(column(tree, "family")[api.tipNames(tree).indexOf("Homo sapiens")], "Hominidae");
  await assert.rejects(api.readTree("Dear all\nthe file\nis attached\n"), {
    code: "no-species-placed",
  });
});
