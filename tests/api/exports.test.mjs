import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as api from "#api";
import { assertRefusal, fromRoot, output, refused, scratch, scratchFile } from "./support.mjs";

const newick = `(('=1+1':1,'Pell''s "wren"':2):0.5,(Alba:1,(Alba:1,'<img src=x>':3):1):1,:4);`;
const table = 'id,mass,note\n=1+1,-1.5,=A1\nAlba#4,2,"a\tb"\n';
const tree = await api.readTree(newick);
const metadata = await api.readMetadata(tree, table);
const draws = [
  [0, 1, 3, 5],
  [0, 1, 2, 4],
].map((tips) => ({ indices: Int32Array.from(tips) }));
const result = { ...api.pick(tree, { k: 4, method: "exact", seed: 7, draws: 2 }), draws };
const run = { tree, metadata, result, settings: { k: 4, draws: 2, weight: "mass" } };
const names = ["=1+1", `Pell's "wren"`, "Alba#4", "unnamed#6"];

const decode = (bytes) => new TextDecoder().decode(bytes);
const exported = async (id, from = run) => decode((await api.exportFile(id, from)).bytes);

test("the list matches back to the same tips", async () => {
  const listed = await api.readTipList(await exported("list"));
  assert.deepEqual(listed, names);
  assert.deepEqual(api.matchNames(tree, listed).tips, draws[0].indices);
});

test("the trees read back with their names and lengths", async () => {
  const expected = `(('=1+1':1,'Pell''s "wren"':2):0.5,Alba#4:3,unnamed#6:4);\n`;
  assert.equal(await exported("newick"), expected);
  const pruned = await api.readTree(await exported("nexus"));
  assert.equal(decode(api.prunedNewick(pruned, [0, 1, 2, 3])), expected);
  const whole = await api.readTree(await exported("figtree"));
  assert.equal(whole.totalLength, tree.totalLength);
  const picked = api.textColumn(api.treeMetadata(whole), "picked");
  assert.deepEqual(
    api.tipNames(whole).filter((_, tip) => picked[tip]),
    names,
  );
  assert.ok((await exported("itol")).endsWith(`DATA\n${names.join("\t1\n")}\t1\n`));
});

test("tables hold no formulas, and read back as metadata", async () => {
  const rows = `id\tmass\tnote\n'=1+1\t-1.5\t'=A1\n"Pell's ""wren"""\t\t\nAlba#4\t2\t"a\tb"\nunnamed#6\t\t\n`;
  assert.equal(await exported("metadata"), rows);
  assert.match(await exported("draws"), /^draw\ttip\n1\t'=1\+1\n(.*\n){6}2\t<img src=x>\n$/);
  const shares = await api.readMetadata(tree, await exported("frequencies"));
  assert.deepEqual([...api.numberColumn(shares, "share")], [1, 1, 0.5, 0.5, 0.5, 0.5]);
  assert.equal(
    decode(api.tipTable(tree, { x: [1e5, Number.NaN] }, [2, 4])),
    "tip\tx\nAlba#3\t100000\n<img src=x>\tNA\n",
  );
  assert.throws(() => api.tipTable(tree, { x: [1] }), refused(/1 rows, not 6/));
});

test("FASTA gives the same records however the stream is cut", async () => {
  const small = await api.readTree("(Vela,Vela_a,Cato,Dune,Last);");
  const wanted = ">Vela x>y\r\nAC\r\nGT\r\n>Cato\nTT\n>Last";
  const fasta = Buffer.from(`\n>Vela a\nGG\n>Cato partial\nT\n${wanted}`);
  const members = [fasta.subarray(0, 30), fasta.subarray(30), ""].map((part) => gzipSync(part));
  for (const bytes of [fasta, gzipSync(fasta), Buffer.concat(members)]) {
    for (let size = 1; size <= 20; size += 1) {
      const count = Math.ceil(bytes.length / size);
      const pieces = Array.from({ length: count }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const picked = await api.pickSequences(small, [0, 2, 3, 4], ReadableStream.from(pieces));
      assert.equal(decode(picked.bytes), `${wanted}\n`);
      assert.deepEqual(picked.notices, ['1 pick has no sequence: "Dune".']);
    }
  }
  await assert.rejects(
    api.pickSequences(small, [3], fasta),
    refused(/No FASTA header names a pick/),
  );
  await assert.rejects(api.pickSequences(small, [3], newick), refused(/not FASTA/));
});

test("the methods paragraph gives what it takes to repeat the run", async () => {
  const { version } = JSON.parse(readFileSync(fromRoot("package.json")));
  const paragraph = await exported("methods");
  for (const part of [
    "4 of the 6 tips",
    `phylodpp ${version}`,
    "seed was 7",
    '"mass"',
    api.citation,
  ]) {
    assert.ok(paragraph.includes(part), part);
  }
});

test("a settings file of version 1 still fits its inputs, and notices others", async () => {
  const saved = await api.readSettings(
    readFileSync(fromRoot("tests/data/settings/version-1.json")),
  );
  const today = await api.readSettings(await exported("settings"));
  assert.equal(today.tree.fingerprint, saved.tree.fingerprint);
  assert.deepEqual(saved.settings, {
    ...run.settings,
    method: "exact",
    kernel: "unrooted",
    lengths: "given",
    missingWeight: 1,
    seed: 7,
  });
  const differences = async (treeText, tableText) => {
    const other = await api.readTree(treeText);
    const values = tableText && (await api.readMetadata(other, tableText));
    return api.differencesFromSaved(saved, other, values).join();
  };
  assert.equal(await differences(newick.replace("0.5", "5e-1"), table.replace("A1", "A2")), "");
  assert.match(await differences(newick.replace("0.5", "0.6"), table), /different tree/);
  assert.match(await differences(newick, table.replace("1.5", "1.6")), /different metadata/);
  assert.match(await differences(newick, undefined), /need its "mass"/);
});

test("a faulty settings file is refused", async () => {
  const good = await exported("settings");
  for (const [from, to, message] of [
    ['"version": 2', '"version": 3', /of version 3/],
    ['"k": 4', '"k": "4"', /settings.k must be a number/],
    ['"seed"', '"sead"', /settings\.sead/],
    ["{", "", /not a settings file/],
  ]) {
    await assert.rejects(api.readSettings(good.replace(from, to)), refused(message));
  }
});

const absentFrom = (folder) =>
  api.exportFormats
    .filter(({ fileName }) => !existsSync(join(folder, fileName)))
    .map(({ id }) => id);
const ofBuiltTrees = ["records", "identities", "placements", "built-tree"];

test("the command line never overwrites an input, and writes all files or none", () => {
  const input = scratchFile("input.nwk", "(A:1,B:2);");
  const [link, list, folder, picked] = ["link.nwk", "list.txt", "all", "x"].map((name) =>
    join(scratch, name),
  );
  symlinkSync(input, link);
  const fasta = scratchFile("in.fasta", ">A\nAC\n");
  const masses = scratchFile("masses.csv", "id,mass\nA,1\nB,2\n");
  const before = readdirSync(scratch);
  const args = ["sample", input, "-k", "2"];
  for (const [options, message] of [
    [["--out-newick", link], /is an input/],
    [["--out-newick", list], /two outputs/],
    [["--out-newick", join(scratch, "absent/tree.nwk")], /there is no folder/],
    [["--out-fasta", picked, "--fasta", input], /not FASTA/],
    [["--out-fasta", picked], /needs a FASTA file/],
  ]) {
    assertRefusal([...args, "--out-list", list, ...options], message);
    assert.deepEqual(readdirSync(scratch), before);
  }
  output([...args, "--out-dir", folder, "--fasta", fasta, "--metadata", masses, "--draws", "2"]);
  assert.deepEqual(absentFrom(folder), ["ties", ...ofBuiltTrees]);
  assert.equal(readFileSync(join(folder, "picks.fasta"), "utf8"), ">A\nAC\n");
});

test("each file has an option, and a folder gets only the files that apply", () => {
  const [dots, list, folder] = ["dots.txt", "mine.txt", "some"].map((name) => join(scratch, name));
  const written = (...args) => {
    const before = readdirSync(scratch);
    output(["sample", "-", "-k", "4", ...args], newick);
    return readdirSync(scratch).filter((name) => !before.includes(name));
  };
  assert.deepEqual(written(), []);
  assert.deepEqual(written("--out-itol", dots), ["dots.txt"]);
  assert.match(readFileSync(dots, "utf8"), /^DATASET_/);
  assert.deepEqual(written("--out-dir", folder, "--out-list", list), ["mine.txt", "some"]);
  const absent = ["list", "ties", "metadata", "fasta", ...ofBuiltTrees, "draws", "frequencies"];
  assert.deepEqual(absentFrom(folder), absent);
});
