import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as api from "../../lib/api/index.js";
import * as small from "./small-tree.mjs";
import {
  assertClose,
  assertRefusal,
  cli,
  fromRoot,
  linesOf,
  output,
  scratch,
  scratchFile,
} from "./support.mjs";

const { newick, names, metadata } = small;
const tree = scratchFile("tree.nwk", newick);
const table = scratchFile("tips.csv", small.table);
const mine = scratchFile("mine.txt", "Gala\r\nFulva rubra\r\n\r\n");
const json = (...args) => JSON.parse(output([...args, "--json"]));
const asJson = (result) =>
  JSON.parse(JSON.stringify(result, (_, item) => (ArrayBuffer.isView(item) ? [...item] : item)));
const rowsOf = (text) => linesOf(text).map((line) => line.split("\t"));

test("info", () => {
  const counts = { tips: 7, nodes: 11, height: 3, totalLength: 22.5, trees: 1 };
  assert.deepEqual(json("info", tree, "--names"), {
    ...counts,
    usableLengths: true,
    defaultLengths: "given",
    notices: [],
    names,
  });
  assert.deepEqual(linesOf(output(["info", tree, "--names"])), names);
  assert.equal(
    output(["info", "-"], "((A,B),C);"),
    "tips\t3\nnodes\t5\nheight\t2\ntotal length\tnone\ntrees\t1\ndefault lengths\teven\n",
  );
  assert.equal(JSON.parse(output(["info", "-", "--json"], "(A,B);")).totalLength, null);
});

test("sample prints names only, and a seed that repeats them from stdin or gzip", () => {
  const { stdout, stderr } = cli(["sample", tree, "-k", "3"]);
  const [, seed] = /^method spread, k 3, seed (\d+)\n$/.exec(stderr);
  const [{ tips }] = api.pick(small.tree, { k: 3, seed: Number(seed) }).draws;
  assert.deepEqual(linesOf(stdout), tips);
  const again = (path, input) => output(["sample", path, "-k", "3", "--seed", seed], input);
  assert.equal(again("-", newick), stdout);
  assert.equal(again("-", gzipSync(newick)), stdout);
  assert.equal(again(scratchFile("packed", gzipSync(newick))), stdout);
});

test("sample --json has the promised fields, and notices go to stderr too", () => {
  const { stdout, stderr } = cli(
    ["sample", "-", "-k", "3", "--seed", "1", "--json"],
    "(A:1,B:-1,C:2);",
  );
  const { method, kernel, k, seed, notices, draws } = JSON.parse(stdout);
  assert.deepEqual([method, kernel, k, Number.isInteger(seed)], ["spread", "unrooted", 3, true]);
  assert.match(notices.join(), /1 .*negative/);
  assert.ok(stderr.startsWith(`note: ${notices[0]}\n`));
  const [{ tips, logDet, pd, rootedPd, meanDistance }] = draws;
  assert.deepEqual([tips, pd, rootedPd, meanDistance], [["A", "B", "C"], 3, 3, 0]);
  assertClose(logDet, Math.log(2));
});

test("each option of sample reaches the request", () => {
  const where = (value) => [{ column: "region", value }];
  const alba = scratchFile("alba.txt", "Alba");
  for (const [options, request] of [
    ["-k 3 --kernel diffusion --draws 9", { k: 3, kernel: "diffusion", draws: 9 }],
    ["-k 3 --strength 2 --steps 50 --draws 9", { k: 3, strength: 2, steps: 50, draws: 9 }],
    ["-k 3 --weight mass --draws 9", { k: 3, weight: "mass", draws: 9 }],
    [
      "-k 2 --method medoids --radius 4 --binary",
      { k: 2, method: "medoids", radius: 4, binary: true },
    ],
    ["--method cover --radius 5", { method: "cover", radius: 5 }],
    [
      ["-k", "4", "--keep", mine, "--keep", alba, "--exclude-pattern", "^[BC]", "--draws", "9"],
      {
        k: 4,
        keep: { names: ["Gala", "Fulva_rubra", "Alba"] },
        exclude: { pattern: "^[BC]" },
        draws: 9,
      },
    ],
    [
      "-k 3 --keep-clade Inner --exclude-where region=south --ignore-excluded",
      {
        k: 3,
        keep: { clades: ["Inner"] },
        exclude: { where: where("south") },
        ignoreExcluded: true,
      },
    ],
    [
      "-k 4 --group-by region --min-per-group 1 --quota north=2: --draws 9",
      { k: 4, groupBy: "region", minPerGroup: 1, quotas: { north: { min: 2 } }, draws: 9 },
    ],
    [
      "-k 3 --group-clade North --group-clade South --max-per-group 1 --draws 9",
      { k: 3, groupClades: ["North", "South"], maxPerGroup: 1, draws: 9 },
    ],
  ]) {
    const args = Array.isArray(options) ? options : options.split(" ");
    assert.deepEqual(
      json("sample", tree, "--seed", "4", "--metadata", table, ...args),
      asJson(api.sample(small.tree, { ...request, seed: 4, metadata })),
    );
  }
});

test("several draws are a table, and their frequencies a file", () => {
  const file = join(scratch, "frequencies.tsv");
  const args = ["sample", tree, "-k", "2", "--draws", "5", "--seed", "3"];
  const [header, ...rows] = rowsOf(output([...args, "--out-frequencies", file]));
  const { draws } = api.pick(small.tree, { k: 2, draws: 5, seed: 3 });
  assert.deepEqual(header, ["draw", "tip"]);
  assert.deepEqual(
    rows,
    draws.flatMap(({ tips }, draw) => tips.map((tip) => [String(draw + 1), tip])),
  );
  const times = (name) => rows.filter(([, tip]) => tip === name).length;
  assert.deepEqual(rowsOf(readFileSync(file, "utf8")), [
    ["tip", "count", "share"],
    ...names.map((name) => [name, String(times(name)), String(times(name) / 5)]),
  ]);
});

test("score", () => {
  const { tips, logDet, pd, rootedPd, meanDistance } = json("score", tree, "--tips", mine);
  assert.deepEqual([tips, pd, rootedPd], [["Fulva_rubra", "Gala"], 9.5, 9.5]);
  assertClose(logDet, Math.log(9.5));
  assertClose(meanDistance, small.sum(small.distances([5, 6])) / 7);
  const printed = output(["score", tree, "--tips", "-", "--kernel", "ancestors"], "Alba\nBrevis");
  const fields = Object.fromEntries(rowsOf(printed));
  assert.deepEqual([fields.tips, fields.pd, fields.rootedPd], ["2", "3", "5"]);
  assertClose(Number(fields.logDet), Math.log(7));
});

test("probabilities of tips, of clades and of one set", () => {
  const { lengths } = small.determinants;
  const expected = small.chancesUnder(small.setsOf(2), lengths);
  const args = ["probabilities", tree, "-k", "2", "--kernel", "lengths"];
  const [header, ...rows] = rowsOf(output(args));
  assert.deepEqual([header, rows.map(([name]) => name)], [["tip", "probability"], names]);
  for (const tip of small.tips) assertClose(Number(rows[tip][1]), expected[tip]);
  const { kernel, k, tips, probabilities } = json(...args);
  assert.deepEqual([kernel, k, tips], ["lengths", 2, names]);
  assertClose(probabilities[6], expected[6]);

  const [, size, count] = rowsOf(output([...args, "--clades"])).find(([name]) => name === "Inner");
  assert.equal(size, "2");
  assertClose(Number(count), expected[0] + expected[1]);
  assertClose(
    json(...args, "--tips", mine).probability,
    lengths([5, 6]) / small.sum(small.setsOf(2).map(lengths)),
  );
});

test("diagnose", () => {
  const args = ["diagnose", tree, "-k", "3", "--seed", "2", "--draws", "3", "--steps", "4000"];
  const found = api.diagnose(small.tree, { k: 3, seed: 2, draws: 3, steps: 4000 });
  assert.deepEqual(json(...args), asJson(found));
  assert.equal(Object.fromEntries(rowsOf(output(args))).rHat, String(found.rHat));
});

test("a folder gets the files of one run, and never a mixture of two", () => {
  const folder = join(scratch, "new/picks");
  const fasta = gzipSync(names.map((name) => `>${name} note\nACGT\n`).join(""));
  const args = ["sample", tree, "-k", "3", "--out-dir", folder];
  const picks = output([...args, "--metadata", table, "--fasta", "-"], fasta);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  assert.deepEqual(readdirSync(folder).sort(), [
    ...["coloured.figtree.nex", "methods.txt", "nearest.tsv", "picks.fasta", "picks.itol.txt"],
    ...[
      "picks.metadata.tsv",
      "picks.nex",
      "picks.nwk",
      "picks.txt",
      "reasons.tsv",
      "settings.phylodpp.json",
    ],
  ]);
  assert.equal(read("picks.txt"), picks);
  assert.equal(read("picks.fasta"), picks.replace(/.+/g, ">$& note\nACGT"));
  assert.equal(output(["info", join(folder, "picks.nwk"), "--names"]), picks);
  const firstCells = rowsOf(read("picks.metadata.tsv")).map(([name]) => name);
  assert.deepEqual(firstCells, ["name", ...linesOf(picks)]);
  const distances = small.distances(linesOf(picks).map((name) => names.indexOf(name)));
  assert.deepEqual(
    rowsOf(read("nearest.tsv")).map(([, , distance]) => distance),
    ["distance", ...distances.map(String)],
  );
  assertRefusal([...args, "--metadata", table], /picks.fasta would not match this run's picks/);
  assert.equal(read("picks.txt"), picks);
});

test("saved settings repeat a run, give way to options, and notice other inputs", () => {
  const saved = join(scratch, "settings.json");
  const options = ["-k", "4", "--draws", "6", "--group-by", "region", "--min-per-group", "1"];
  const inputs = ["sample", tree, "--metadata", table];
  const first = json(...inputs, ...options, "--keep", mine, "--out-settings", saved);
  assert.deepEqual(json(...inputs, "--settings", saved), first);
  const larger = json(...inputs, "--settings", saved, "-k", "5");
  assert.deepEqual([larger.k, larger.seed], [5, first.seed]);
  const chain = json(...inputs, "-k", "3", "--method", "chain", "--out-settings", `${saved}2`);
  assert.ok(json(...inputs, "--settings", `${saved}2`, "-k", "5").steps > chain.steps);
  const replay = ["sample", "-", "--settings", saved];
  assertRefusal([...replay, "--metadata", table], /different tree: the shape, names or lengths/, {
    input: newick.replace("3.25", "3.26"),
  });
  assertRefusal(replay, /saved with metadata, and need its "region"/, { input: newick });
});

test("a settings file saved in version 1 still runs", () => {
  const saved = fromRoot("tests/data/settings/version-1-medoids.json");
  const twoTrees = `(A,B);\n(${newick.slice(0, -1)}:1,Other:1);`;
  const picks = output(["sample", "-", "--settings", saved, "--metadata", table], twoTrees);
  const cost = (set) => small.sum(small.distances(set).map((far, tip) => far * small.masses[tip]));
  const [best] = small
    .setsOf(3)
    .filter((set) => set.includes(2) && !set.includes(3))
    .sort((first, second) => cost(first) - cost(second));
  assert.deepEqual(linesOf(picks), api.tipNames(small.tree, best));
});

test("bad input exits with 1 and one line", () => {
  const empty = scratchFile("empty.txt", "\n");
  const sample = ["sample", tree, "-k", "2"];
  const list = join(scratch, "list.txt");
  for (const [args, message, input] of [
    [["info", join(scratch, "absent")], /absent: no such file/],
    [["info", scratch], /is a folder/],
    [["info", "-"], /standard input: .*empty/, ""],
    [["info", "-"], /standard input: .*line 2/, "(A,\nB:x);"],
    [["info", "-"], /JSON is damaged/, '{\n"tree": nan\n}'],
    [["sample", tree, "-k", "8", "--out-list", list], /k is 8, but the tree has only 7 tips/],
    [["sample", "-", "-k", "2", "--keep", "-"], /only once/, newick],
    [[...sample, "--keep", "-"], /to keep, no tip is called "Albo" \(did you mean "Alba"/, "Albo"],
    [[...sample, "--method", "uniform", "--metadata", table, "--weight", "mass"], /cannot use/],
    [[...sample, "--ignore-excluded"], /needs tips to exclude/],
    [[...sample, "--fasta", tree], /needs --out-fasta/],
    [[...sample, "--out-newick", tree], /is an input/],
    [[...sample, "--out-dir", empty], /is not a folder/],
    [["score", tree, "--tips", empty], /empty.txt: The file holds no names/],
    [["score", tree, "--tips", mine, "--exclude", mine], /only with --ignore-excluded/],
    [["probabilities", tree, "-k", "3", "--tips", mine], /k is 3, but .* names 2 tips/],
    [["probabilities", "-", "-k", "1", "--clades"], /no labelled clades/, "(A,B);"],
  ]) {
    assertRefusal(args, message, { input });
  }
  assert.ok(!existsSync(list));
  assert.equal(readFileSync(tree, "utf8"), newick);
});

test("bad usage exits with 2 and one line", () => {
  for (const [args, message] of [
    [["sample"], /missing required argument 'tree'/],
    [["sample", tree, "-k", "many"], /'many' is invalid/],
    [["sample", tree, "-k", "2", "--quota", "north=1"], /GROUP=MIN:MAX/],
    [["sample", tree, "-k", "2", "--keep-where", "north"], /COLUMN=VALUE/],
    [["sample", tree, "-k", "2", "--out-dir", ""], /value of --out-dir is empty/],
    [["sample", tree, "--keep-pattern", "a", "--keep-pattern", "b"], /join them with \|/],
    [["probabilities", tree, "-k", "2", "--group-by", "region"], /unknown option/],
    [["score", tree], /--tips/],
  ]) {
    assertRefusal(args, message, { status: 2 });
  }
});

test("--version is the package's", () => {
  const { version } = JSON.parse(readFileSync(fromRoot("package.json")));
  assert.equal(output(["--version"]), `${version}\n`);
});
