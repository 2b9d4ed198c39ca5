// The stored numbers come from tests/data/kernels/make_expected.py.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "#api";
import { makeTree } from "../bench/shapes.mjs";
import { fromRoot } from "./support.mjs";

const example = (name) => readFileSync(fromRoot(`web/src/kernels/examples/${name}`));
const expected = JSON.parse(readFileSync(fromRoot("tests/data/kernels/expected.json")));
const tree = await api.readTree(example("species.nwk"));
const metadata = await api.readMetadata(tree, example("traits.csv"));
const tips = api.tipKernel(tree);
const gaussian = await api.traitKernel(tree, metadata, ["body_size", "noise"], { sigma: 1.5 });
const small = await api.readTree("((A,B),C);");

function assertClose(actual, wanted, tolerance = 1e-7) {
  assert.equal(actual.length, wanted.length);
  for (const [at, value] of wanted.entries()) {
    const error = Math.abs(actual[at] - value) / Math.max(1, Math.abs(value));
    assert.ok(error <= tolerance, `${actual[at]} is not ${value}, at ${at}`);
  }
}

test("PCA agrees with kernlab and scikit-learn", () => {
  assertClose(api.pca(tips, { components: 5 }).eigenvalues, expected.tipEigenvalues);
  const { eigenvalues, axes } = api.pca(gaussian);
  assertClose(eigenvalues, expected.traitEigenvalues);
  assertClose(axes[1].slice(0, 10).map(Math.abs), expected.traitScoreSizes);
});

test("CCA on all components agrees with SciPy's generalised eigenvalues", () => {
  const { correlations } = api.cca(tips, gaussian, { components: 200, permutations: 1 });
  assertClose(correlations.slice(0, 3), expected.correlations);
});

test("the SVM agrees with libsvm", () => {
  const several = api.svm(tips, api.labelsOf(tips, metadata, { column: "diet" }), { folds: 500 });
  const predicted = Array.from(several.predicted, (code) => several.classes[code]);
  const isUnlabelled = (_, tip) => several.given[tip] < 0;
  assert.deepEqual(predicted.filter(isUnlabelled), expected.predicted);
  assert.deepEqual(
    predicted.filter((_, tip) => several.given[tip] >= 0),
    expected.leftOut,
  );

  const labels = api.labelsOf(tips, metadata, { column: "diet", positive: "fruit" });
  const { decisions } = api.svm(tips, labels, { cost: 2, balanced: true });
  assertClose(decisions.filter(isUnlabelled), expected.decisions, 1e-3);
});

test("distances between trees agree with phangorn", async () => {
  const distances = async (options) =>
    api.distanceMatrix(
      await api.treeSetKernel(example("posterior.nwk.gz"), { every: 60, ...options }),
    );
  assertClose(
    (await distances({})).map((root) => root ** 2),
    expected.robinsonFoulds,
  );
  assertClose(await distances({ features: "branch-score" }), expected.branchScore);
  assertClose(await distances({ features: "path" }), expected.path);
  assertClose(await distances({ features: "path", lambda: 1 }), expected.weightedPath);
});

test("CCA pairs tips by name, whatever their order, and says what it leaves out", async () => {
  const [first, second] = await Promise.all(
    [
      "(((a_1:1,b:2):1,c:1):3,((d:1,e:4):2,f:1):1);",
      "((f:1,(e:4,(d:0.5,x:1):0.5):2):1,(c:1,(b:2,'a 1':1):1):3);",
    ].map(async (newick) => api.tipKernel(await api.readTree(newick))),
  );
  const result = api.cca(first, second, { seed: 1 });
  assertClose(result.firstScores, result.secondScores);
  assertClose(result.correlations, api.cca(first, first).correlations);
  assert.match(result.notices.join(), /6 and 7 tips/);
  assert.throws(() => api.cca(first, tips), /share 0 names.*"a_1".*"sp001"/);
});

test("a trait kernel leaves out tips without a value, and reports a mistyped number", async () => {
  const kernel = await api.traitKernel(
    small,
    await api.readMetadata(small, "id,mass\nC,30\nB,NA\nA,10\n"),
    ["mass"],
  );
  assert.deepEqual(api.objectNames(kernel), ["A", "C"]);
  assertClose(api.gram(kernel), [1, -1, -1, 1]);
  const mistyped = await api.readMetadata(small, "id,mass\nA,1\nB,2\nC,3o\n");
  const { size, notices } = await api.traitKernel(small, mistyped, ["mass"]);
  assert.equal(size, 2);
  assert.match(notices.join(), /"3o"/);
});

test("a profile table gives one kernel in either orientation and any order", async () => {
  for (const table of [
    "gene\tA\tB\tC\nx\t1\t1\t0\ny\t1\t0\t0\n",
    "C\tB\tA\nx\t0\t7\t1\ny\t0\t0\t2\n",
    "species,x,y\r\nC,FALSE,FALSE\r\nA,TRUE,TRUE\r\nZ,TRUE,TRUE\r\nB,TRUE,FALSE\r\n",
  ]) {
    const kernel = await api.profileKernel(small, table, { form: "raw" });
    assert.deepEqual(api.objectNames(kernel), ["x", "y"]);
    assertClose(api.gram(kernel), [0.3666636, 0.0258552, 0.0258552, 0.052974]);
    assertClose(api.gram(await api.profileKernel(small, table, { form: "dot" })), [2, 1, 1, 1]);
  }
  await assert.rejects(
    api.profileKernel(small, "g,A,B,C\nx,1,1,0\ny,1,what,0\n"),
    /Line 3, column "B"/,
  );
  await assert.rejects(api.profileKernel(small, "g,P,Q\nx,1,1\ny,0,1\n"), /named after tips/);
});

test("raw profile values that would underflow are normalized, with a notice", async () => {
  const large = await api.readTree(makeTree("yule", 2000));
  const rows = api.tipNames(large).map((name, tip) => `${name},${tip % 2},${tip ? tip % 2 : 1}`);
  const kernel = await api.profileKernel(large, ["tip,x,y", ...rows].join("\n"), { form: "raw" });
  assert.equal(kernel.name, "normalized");
  assert.match(kernel.notices.join(), /normalized/);
  assert.ok(api.gram(kernel).every((value) => value > 0.01 && value < 1.001));
});

test("an alignment's sites are profiles of four states", async () => {
  const fasta = ">C third\nAgC-\n>A\nAC\nGU\n>B\nACGT\n";
  const kernel = await api.alignmentKernel(small, fasta, { variable: true, form: "normalized" });
  assert.deepEqual(api.objectNames(kernel), ["site_2", "site_3"]);
  const dot = api.gram(await api.alignmentKernel(small, fasta, { form: "dot" }));
  assertClose(
    dot.filter((_, cell) => cell % 5 === 0),
    [3, 3, 3, 2],
  );
  const [own, cross, , other] = api.gram(kernel);
  assertClose([own, other], [1, 1]);
  assert.ok(cross > 0 && cross < 0.5);
  await assert.rejects(api.alignmentKernel(small, ">A\nACG\n>B\nAC\n"), /"B" has 2 sites/);
  await assert.rejects(api.alignmentKernel(small, ">A\nMLE\n>B\nMLF\n"), /not DNA/);
});

test("a gene may have several functions once one is set against the rest", async () => {
  const kernel = await api.profileKernel(small, "g,A,B,C\nx,1,1,0\ny,1,0,0\nz,0,0,1\n");
  const table = await api.readTable("gene,role\nx,motor\nx,pump\ny,pump\nw,pump\n");
  assert.throws(() => api.labelsOf(kernel, table), /"x" is both "motor" and "pump"/);
  const { codes, notices } = api.labelsOf(kernel, table, { positive: "motor" });
  assert.deepEqual([...codes], [0, 1, -1]);
  assert.match(notices.join(), /"w"/);
});

test("burn-in keeps the trees' numbers, and the chosen trees can be read back", async () => {
  const kernel = await api.treeSetKernel(example("posterior.nwk.gz"), { burnin: 0.1 });
  assert.deepEqual([kernel.size, ...api.objectNames(kernel, [0])], [270, "tree_31"]);
  const outlier = api.nearest(kernel, { farthest: true, count: 1 });
  assert.deepEqual([...outlier.distances], [Math.max(...api.distancesTo(kernel))]);
  const { indices } = api.diverse(kernel, { k: 6, seed: 1 });
  const chosen = await api.treeSetKernel(api.treesNewick(kernel, indices));
  const all = api.gram(kernel);
  assertClose(
    api.gram(chosen),
    [...indices].flatMap((row) => [...indices].map((column) => all[270 * row + column])),
  );
  await assert.rejects(
    api.treeSetKernel("(A,B,C);(A,B,C);", { burnin: 1 }),
    /holds 2, of which .* leave 1/,
  );
  await assert.rejects(api.treeSetKernel("(A,B,C);".repeat(8001)), /one in every 2/);
});

test("a diverse draw takes each distinct tree before any repeat", async () => {
  const kernel = await api.treeSetKernel(`${"((A,B),C,D);".repeat(30)}((A,C),B,D);((A,D),B,C);`, {
    features: "nni",
  });
  for (let seed = 0; seed < 5; seed++) {
    assert.deepEqual(api.diverse(kernel, { k: 3, seed }).names.slice(1), ["tree_31", "tree_32"]);
  }
});

test("PCA and the SVM take more tips than any matrix could", async () => {
  const kernel = api.tipKernel(await api.readTree(makeTree("yule", 30000)));
  assert.throws(() => api.gram(kernel), /at most 8,000 tips/);
  const { axes, notices } = api.pca(kernel, { components: 1 });
  assert.deepEqual(notices, []);
  const sides = Array.from(axes[0], (score) => (score > 0 ? "right" : "left"));
  const { predicted, classes } = api.svm(
    kernel,
    sides.map((side, tip) => (tip % 100 ? "" : side)),
  );
  assert.ok(sides.filter((side, tip) => side !== classes[predicted[tip]]).length < 300);
});

const real = (name) => fromRoot(`../shared/real/${name}`);

test("primates' skulls follow their tree", {
  skip: !existsSync(real("primates.nwk")),
}, async () => {
  const primates = await api.readTree(readFileSync(real("primates.nwk")));
  const traits = await api.readMetadata(primates, readFileSync(real("primates.traits.csv")));
  const skulls = await api.traitKernel(primates, traits, ["Skull_length"]);
  assert.equal(api.cca(api.tipKernel(primates), skulls, { seed: 1 }).pValue, 0.001);
});
