import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  compareMethods,
  InputError,
  mixingBound,
  rankSets,
  readTree,
  repulsion,
  sample,
  smallTreeNodes,
  trueMixing,
  workedSet,
} from "phylodpp";
import { fromRoot } from "./support.mjs";

const example = (name) => readTree(readFileSync(fromRoot(`web/src/examples/${name}`)));
const paper = await example("paper.nwk");
const eukaryotes = await example("ncbi-eukaryota.nwk");

function assertNear(found, wanted, margin = 1e-12) {
  assert.ok(Math.abs(found - wanted) <= margin, `${found} is not near ${wanted}`);
}

const refusal = (words) => (error) => error instanceof InputError && words.test(error.message);

test("the worked example is the paper's, by name or by place, in any order", () => {
  const worked = workedSet(paper, ["G", "A", "D", "C"]);
  assert.deepEqual(worked.shared, [
    [5, 3, 2, 1],
    [3, 4, 2, 1],
    [2, 2, 3, 1],
    [1, 1, 1, 3],
  ]);
  assert.deepEqual([worked.determinant, worked.sets], [55, 35]);
  assertNear(worked.probability, 55 / 1461);
  assert.deepEqual(workedSet(paper, [6, 0, 3, 2, 0]), worked);
  assert.equal(workedSet(paper, []).probability, 1);
});

test("a tip's ancestors run from the root to itself", () => {
  const nodes = smallTreeNodes(paper);
  const lineage = (tip) => nodes.find(({ name }) => name === tip).ancestors;
  assert.deepEqual(lineage("B"), [0, 1, 2, 3, 5]);
  assert.deepEqual(lineage("E"), [0, 8]);
});

test("ranked sets have the chances that the sampler's own formula gives", async () => {
  // The lesson's kernel ignores these lengths.
  const tree = await readTree("((A:9,B:1):2,((C:1,D:0):3,E:2,F:5):1);");
  const { tips, determinants, probabilities } = rankSets(tree, 3);
  assert.equal(probabilities.length, 20);
  for (const [rank, chance] of probabilities.entries()) {
    const worked = workedSet(tree, tips.subarray(3 * rank, 3 * rank + 3));
    assert.equal(worked.determinant, determinants[rank]);
    assertNear(worked.probability, chance);
  }
});

test("the theorems give the figures of docs/errata.md", async () => {
  const binary = await readTree("(((A,B),(C,D)),((E,F),(G,H)));");
  const { steps, starts, sets, bound, printedBound } = trueMixing(binary, 3);
  assert.deepEqual([steps, starts, sets], [19, 56, 56]);
  assert.deepEqual([bound, printedBound].map(Math.round), [337, 601]);
  assert.equal(mixingBound(binary, 3), bound);
  assert.equal(trueMixing(paper, 3).printedBound, undefined);
  const found = await repulsion({ k: 3, height: 5, far: 2, near: 1 });
  assertNear(found.ratio, 31.5);
  assertNear(found.printedBound, 18);
});

test("the comparison tallies the draws that sample gives for the same seed", () => {
  const request = { k: 200, draws: 200, seed: 7 };
  const { clades, meanRootedPd } = compareMethods(eukaryotes, { ...request, clades: ["Aves"] });
  const [{ place, expected, tallies }] = clades;
  assert.equal(place.tips, 61);
  const isBird = (tip) => tip >= place.firstTip && tip < place.firstTip + place.tips;
  for (const [method, tally] of Object.entries(tallies)) {
    const { draws } = sample(eukaryotes, {
      ...request,
      method,
      kernel: "ancestors",
      lengths: "unit",
    });
    const mean = (of) => draws.reduce((sum, draw) => sum + of(draw), 0) / draws.length;
    assertNear(
      tally.meanPicks,
      mean(({ indices }) => indices.filter(isBird).length),
    );
    assert.deepEqual(
      [...tally.picksByDraw],
      draws.map(({ indices }) => indices.filter(isBird).length),
    );
    const pairs = Array.from(tally.picksByDraw, (picks) => (picks * (picks - 1)) / 2);
    const edges = pairs.reduce((sum, count, draw) => sum + count * tally.edgesByDraw[draw], 0);
    assertNear(edges / pairs.reduce((sum, count) => sum + count), tally.edgesApart);
    assertNear(
      meanRootedPd[method],
      mean(({ rootedPd }) => rootedPd),
    );
  }
  // Four standard errors.
  assertNear(tallies.exact.meanPicks, expected, 0.8);
  assertNear(tallies.uniform.meanPicks, (200 * 61) / 779, 0.9);
});

test("without names, the comparison finds large clades that do not overlap", async () => {
  const endsIn = async (newick) =>
    compareMethods(await readTree(newick), { k: 2, draws: 5 }).clades.map(({ ends }) =>
      ends.join(""),
    );
  assert.deepEqual((await endsIn("(((A,B),(C,D)),((E,F),(G,H)));")).sort(), [
    "AB",
    "CD",
    "EF",
    "GH",
  ]);
  assert.deepEqual(await endsIn("(A,B,C,D);"), ["AD"]);
  assert.deepEqual(await endsIn("((A,B,C,D,E,F),(((G,H),(I,J)),K));"), ["AF", "GH", "IJ"]);
});

test("what cannot be listed or found is refused with its cause", async () => {
  assert.throws(() => rankSets(eukaryotes, 2), refusal(/at most 32 tips.*779/));
  assert.throws(() => workedSet(eukaryotes, [0]), refusal(/at most 32 tips/));
  assert.throws(() => workedSet(paper, ["Z"]), refusal(/No tip is called/));
  assert.throws(() => rankSets(paper, 2.5), refusal(/k must be/));
  assert.throws(() => trueMixing(paper, 3, 0), refusal(/epsilon/));
  assert.throws(
    () => compareMethods(eukaryotes, { k: 5, draws: 5, clades: ["Dragons"] }),
    refusal(/No clade is called.*Dragons/),
  );
  await assert.rejects(repulsion({ k: 3, height: 5, far: 1, near: 2 }), refusal(/near < far/));
  await assert.rejects(repulsion({ k: 3, height: 5.5, far: 2, near: 1 }), refusal(/whole/));
});

test("the experiment keeps the figures that the manual and shared links give", () => {
  const request = { k: 200, draws: 1000, seed: 1, clades: ["Craniata"] };
  const { clades, meanRootedPd } = compareMethods(eukaryotes, request);
  assert.deepEqual(Object.values(meanRootedPd).map(Math.round), [1149, 1137, 1057]);
  const { meanPicks, low, high } = clades[0].tallies.exact;
  assert.deepEqual([meanPicks.toFixed(1), low, high], ["62.9", 54, 71]);
});
