// Answers that could mislead, and what is said of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { assertClose, refused } from "./support.mjs";

const clade = (name, size) => `(${Array.from({ length: size }, (_, tip) => `${name}${tip}:1`)}):5`;
const tree = await api.readTree(`(${[..."abcdef"].map((name) => clade(name, 10))});`);
const tips = api.tipKernel(tree);
const labelled = (classOf) => api.tipNames(tree).map((name) => classOf(name[0], Number(name[1])));

test("the SVM's perfect score among relatives is not claimed for a clade without labels", async () => {
  const classes = { a: "land", b: "sea", c: "land", d: "sea", e: "land", f: "" };
  const labels = labelled((group, tip) => (group === "a" && tip === 0 ? "" : classes[group]));
  const result = api.svm(tips, labels, { seed: 1 });
  assert.equal(result.accuracy, 1);
  assert.ok(result.pValue < 1e-5);
  assert.ok(result.cladeAccuracy <= result.baseline);
  assert.deepEqual(api.tipNames(tree, result.far), api.tipNames(tree).slice(50));
  assert.deepEqual(result.notices.length, 1);
  assert.match(result.notices[0], /10 predicted tips lie far from every label/);
  const table = new TextDecoder().decode(await api.svmTable(tips, result));
  assert.match(table, /far_from_labels\na0\t\tland\t\S+\tno\n.*\nf0\t\t\w+\t\S+\tyes\n/s);
});

test("a lead of a few tips over the baseline is called noise", () => {
  const labels = labelled((group, tip) =>
    group === "a" && tip < 7 ? "rare" : tip === 9 ? "odd" : "usual",
  );
  const { accuracy, baseline, pValue, notices } = api.svm(tips, labels, { folds: 60 });
  assertClose(accuracy - baseline, 5 / 60);
  assertClose(pValue, 46 / 512);
  assert.match(notices.join(), /within noise \(p = 0.09\)/);
});

test("diverse trees are distinct, and say what share each stands for", async () => {
  const file = `${"((A,B),C,D);".repeat(7)}${"((A,C),B,D);".repeat(2)}((D,C),A,B);`;
  const { names, shares, notices } = api.diverse(await api.treeSetKernel(file), { k: 4 });
  assert.deepEqual(
    [names, [...shares]],
    [
      ["tree_1", "tree_8"],
      [0.8, 0.2],
    ],
  );
  assert.match(notices.join(), /only 2 distinct trees/);
});

/** A ladder of the taxa, after swapping the neighbours at the places that `bits` marks. */
function ladder(taxa, bits) {
  const order = [...taxa];
  for (let place = 2; place + 1 < order.length; place += 2) {
    if ((bits >> (place / 2)) & 1) order.splice(place, 2, order[place + 1], order[place]);
  }
  return `${order.reduce((inner, taxon) => `(${inner},${taxon})`)};`;
}

test("an island of 3% of a posterior is covered for every seed, and seeds differ", async () => {
  const main = Array.from({ length: 194 }, (_, at) => ladder("abcdefghijklmnopqrstuvwx", 37 * at));
  const island = Array.from({ length: 6 }, (_, at) => ladder("abcdefghijklmnwxopqrstuv", 2 * at));
  const kernel = await api.treeSetKernel([...main, ...island].join(""));
  const draws = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const { indices, shares } = api.diverse(kernel, { k: 4, seed });
    assertClose(
      shares.reduce((sum, share, at) => sum + (indices[at] >= 194 ? share : 0), 0),
      0.03,
    );
    draws.add(indices.join());
  }
  assert.ok(draws.size > 10);
});

test("every function refuses an option that is unknown or of the wrong type", async () => {
  const table = await api.readMetadata(tree, "id,mass\na0,1\na1,2\n");
  const calls = {
    components: (options) => api.pca(tips, options),
    permutations: (options) => api.cca(tips, tips, options),
    cost: (options) =>
      api.svm(
        tips,
        labelled((group) => group),
        options,
      ),
    count: (options) => api.nearest(tips, options),
    seed: (options) => api.diverse(tips, { k: 2, ...options }),
    column: (options) => api.labelsOf(tips, table, options),
    sigma: (options) => api.traitKernel(tree, table, ["mass"], options),
    stay: (options) => api.profileKernel(tree, "g,a0,a1\nx,1,0\n", options),
    variable: (options) => api.alignmentKernel(tree, ">a0\nA\n>a1\nC\n", options),
    burnin: (options) => api.treeSetKernel("(A,B,C);(A,B,C);", options),
    clades: (options) => api.compareMethods(tree, { k: 2, draws: 1, ...options }),
    near: (options) => api.repulsion({ k: 2, height: 5, far: 2, near: 1, ...options }),
  };
  for (const [option, call] of Object.entries(calls)) {
    await assert.rejects(async () => call({ typo: 1 }), { code: "unknown-option" }, option);
    await assert.rejects(async () => call({ [option]: {} }), {
      code: "bad-option",
      fields: { option },
    });
  }
  assert.throws(() => api.tipKernel(tree, { kernel: "lengths" }), refused(/The kernel must be/));
});

const withColumn = (cellOf) =>
  api.readMetadata(
    tree,
    ["id,trait", ...api.tipNames(tree).map((name, tip) => `${name},${cellOf(tip)}`)].join("\n"),
  );

test("dates and percentages that follow the tree are found to, and their reading is told", async () => {
  const day = (tip) => new Date(Date.UTC(2020, 0, 1 + tip)).toISOString().slice(0, 10);
  for (const [cellOf, reading] of [
    [day, '"trait" is read as dates.'],
    [(tip) => `${tip}%`, '"trait" is read as numbers.'],
  ]) {
    const trait = await api.traitKernel(tree, await withColumn(cellOf), ["trait"]);
    const { pValue, notices } = api.cca(tips, trait, { seed: 1 });
    assert.deepEqual([pValue, notices], [0.001, [reading]]);
  }
});

test("a trait whose values all differ is refused", async () => {
  const names = await withColumn((tip) => `site ${tip}`);
  await assert.rejects(api.traitKernel(tree, names, ["trait"]), {
    code: "distinct-classes",
    message: /60 classes for 60 tips/,
  });
});

test("classes that differ only in case, and words read as no class, get a notice", async () => {
  const table = await withColumn((tip) => ["forest", "FOREST", "reef", "None"][tip % 4]);
  const trait = await api.traitKernel(tree, table, ["trait"]);
  assert.match(trait.notices[0], /read as 3 classes/);
  for (const { notices } of [trait, api.labelsOf(tips, table, { column: "trait" })]) {
    assert.match(notices.join(), /"None" is read as no class.*only in case.*"forest" and "FOREST"/);
  }
});
