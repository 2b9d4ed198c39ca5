import assert from "node:assert/strict";
import { test } from "node:test";
import { cli, fromRoot, output, scratchFile } from "./support.mjs";

const example = (name) => fromRoot(`web/src/kernels/examples/${name}`);
const species = example("species.nwk");
const withTraits = [species, "--metadata", example("traits.csv")];
const posterior = [example("posterior.nwk.gz"), "--trees", "--burnin", "30"];

const json = (...args) => JSON.parse(output([...args, "--json"]));

test("gram prints the matrix with names on both margins, and no formula", () => {
  assert.equal(
    output(["gram", "-"], "((A,B),'=1+1');"),
    "name\tA\tB\t'=1+1\nA\t3\t2\t1\nB\t2\t3\t1\n'=1+1\t1\t1\t2\n",
  );
});

test("--trees tells when it leaves out an unfinished last tree", () => {
  const finished = "((A,B),(C,D));\n((A,C),(B,D));\n";
  for (const [last, trees] of Object.entries({ "((A,D),(B": 2, "((A,D),(B,C))": 3 })) {
    const { stdout, stderr } = cli(["nearest", "-", "--trees", "--json"], finished + last);
    assert.equal(JSON.parse(stdout).names.length, trees);
    assert.equal(/unfinished last part is left out/.test(stderr), trees === 2);
  }
});

test("gram prints the raw profile kernel", () => {
  const profiles = scratchFile("profiles.tsv", "gene\tA\tB\tC\nx\t1\t1\t0\ny\t1\t0\t0\n");
  const [, row] = output(["gram", "-", "--profiles", profiles], "((A,B),C);").split("\n");
  assert.ok(Math.abs(row.split("\t")[2] - 0.0258552) < 1e-12);
});

test("pca gives a row of scores for each name", () => {
  const { eigenvalues, names, scores } = json("pca", ...posterior);
  assert.deepEqual([names[0], scores.length, scores[0].length], ["tree_31", 270, 3]);
  const squares = scores.reduce((sum, [first]) => sum + first ** 2, 0);
  assert.ok(Math.abs(squares / eigenvalues[0] - 1) < 1e-9);
  assert.match(output(["pca", species, "--components", "2"]), /^name\tPC1\tPC2\nsp001\t-?\d/);
});

test("cca tells a trait that follows the tree from noise, and compares two trees", () => {
  const pValue = (...args) => json("cca", ...args, "--seed", "1").pValue;
  assert.equal(pValue(...withTraits, "--traits", "body_size"), 0.001);
  assert.ok(pValue(...withTraits, "--traits", "noise") > 0.05);
  assert.equal(pValue(species, "--with", example("gene-tree.nwk")), 0.001);
});

test("svm beats the baseline on tips and on genes", () => {
  const genes = [species, "--profiles", example("genes.csv"), "--labels", example("functions.csv")];
  for (const args of [[...withTraits, "--label", "diet"], genes]) {
    const { accuracy, baseline, given, predicted, classes } = json("svm", ...args, "--seed", "1");
    assert.ok(accuracy > baseline + 0.3);
    assert.ok(given.includes(null) && predicted.every((name) => classes.includes(name)));
  }
});

test("diverse repeats itself from the seed that it reports", () => {
  const { seed, names } = json("diverse", ...posterior, "-k", "4");
  const again = ["diverse", ...posterior, "-k", "4", "--seed", String(seed)];
  assert.equal(output(again), `${names.join("\n")}\n`);
  assert.match(output([...again, "--newick"]), /^(\(.*;\n){4}$/);
});

test("nearest gives tips their path lengths, and names any other distance", () => {
  const nearest = (...args) => output(["nearest", "-", ...args], "((A:7,B:2):1,C:1);");
  assert.equal(nearest("--to", "C"), "name\tdistance\nB\t4\nA\t9\n");
  assert.equal(nearest("--to", "A", "--kernel", "ancestors"), "name\tbranches\nB\t2\nC\t3\n");
  assert.match(nearest("--to", "C", "--kernel", "normalized"), /^name\tkernel_distance\n/);
  assert.match(nearest(), /^name\tkernel_distance\n/);
});

test("a repeated --to or --traits drops nothing", () => {
  const both = ["nearest", "-", "--to", "C", "--to", "A", "--count", "1"];
  const newick = "((A:7,B:2):1,C:1);";
  assert.equal(output(both, newick), "name\tdistance\tto\nB\t4\tC\nB\t9\tA\n");
  const { rankings } = JSON.parse(output([...both, "--json"], newick));
  assert.deepEqual(
    rankings.map(({ to, distances }) => [to, ...distances]),
    [
      ["C", 4],
      ["A", 9],
    ],
  );
  assert.equal(
    output(["pca", ...withTraits, "--traits", "noise", "--traits", "body_size"]),
    output(["pca", ...withTraits, "--traits", "noise,body_size"]),
  );
});

test("bad usage of a kernel method gets one message", () => {
  for (const [args, message] of [
    [["pca", species, "--burnin", "5"], /--burnin needs --trees/],
    [["pca", species, "--trees", "--kernel", "lengths"], /cannot be used with/],
    [["pca", species, "--trees"], /needs at least 2/],
    [["pca", species, "--components", "1.5"], /whole number/],
    [["pca", ...posterior, "--features", "nni"], /at most 8 tips/],
    [["pca", ...posterior, "--lambda", "1"], /Lambda .* path/],
    [["diverse", species, "-k", "3"], /use sample/],
    [["cca", species], /--traits/],
    [["svm", ...withTraits, "--label", "noise"], /at most 50 classes/],
    [["nearest", species, "--to", "nobody"], /"nobody"/],
  ]) {
    const { status, stdout, stderr } = cli(args);
    assert.ok(status > 0 && stdout === "", args.join(" "));
    assert.match(stderr, message);
    assert.equal(stderr.trim().split("\n").length, 1);
  }
});
