// The marks and curves, against an enumeration of every subset of a small tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "phylodpp";
import { makeTree } from "../bench/shapes.mjs";
import { cli, scratchFile } from "./support.mjs";

const newick = "(((a:1,b:2.5):3,(c:0.7,d:4.1):1.2):2,((e:6,f:0.3):0.9,(g:1.6,(h:2,i:5):1):2):1);";
const weights = [9, 1, 0, 2, 1, 30, 1, 4, 0.5];
const groups = [..."xxxxyyzzz"];
const table = `tip,w,group\n${[..."abcdefghi"].map((tip, at) => [tip, weights[at], groups[at]]).join("\n")}\n`;
const tree = await api.readTree(newick);
const metadata = await api.readMetadata(tree, table);
const tips = [...weights.keys()];

const subsets = Array.from({ length: 2 ** 9 - 1 }, (_, bits) =>
  tips.filter((tip) => ((bits + 1) >> tip) & 1),
);
const pdOf = (set, kind = "pd") => api.score(tree, set)[kind];
const between = tips.map((one) => tips.map((other) => pdOf([one, other])));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const distanceOf = (set, by) =>
  sum(tips.map((tip) => by[tip] * Math.min(...set.map((pick) => between[tip][pick])))) / sum(by);
const ofSize = (k, passes = () => true) => subsets.filter((set) => set.length === k && passes(set));
const isWithin = (min, max) => (set) =>
  [..."xyz"]
    .map((group) => set.filter((tip) => groups[tip] === group).length)
    .every((count) => count >= min && count <= max);
const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

test("the diversity curve is the best of each size, rooted or not", () => {
  for (const [kernel, kind] of Object.entries({ auto: "pd", lengths: "rootedPd" })) {
    const best = (k) => Math.max(...ofSize(k).map((set) => pdOf(set, kind)));
    const { points, enough } = api.curveOf(tree, { kernel }, "max-pd").read(0.8);
    assert.equal(points.length, 9);
    for (const { k, share } of points) assertNear(share, best(k) / tree.totalLength);
    assert.equal(enough.k, points.find(({ k }) => best(k) >= 0.8 * tree.totalLength).k);
  }
});

test("the distance curve follows weights and lists", () => {
  const lists = { keep: { names: ["b"] }, exclude: { names: ["f"] } };
  for (const ignoreExcluded of [false, true]) {
    const by = weights.with(5, ignoreExcluded ? 0 : 30);
    const allowed = (set) => set.includes(1) && !set.includes(5);
    const best = (k) => Math.min(...ofSize(k, allowed).map((set) => distanceOf(set, by)));
    const request = { ...lists, ignoreExcluded, weight: "w", metadata };
    const { points, enough, without } = api.curveOf(tree, request, "medoids").read(1);
    assert.equal(points.length, 8);
    for (const { k, value, share } of points) {
      assertNear(value, best(k));
      assertNear(share, 1 - best(k) / best(1));
    }
    // The tip of weight 0 need not be picked, and a counted tip that is excluded cannot be.
    assert.equal(enough?.k, ignoreExcluded ? 7 : undefined);
    assert.equal(without, undefined);
    const { points: diverse } = api.curveOf(tree, request, "max-pd").read();
    assert.equal(diverse.at(-1).share > 1 - 1e-9, ignoreExcluded);
  }
});

test("between the plotted sizes, the smallest k for a target is the first that reaches it", async () => {
  for (const shape of ["yule", "taxonomy", "outbreak"]) {
    const large = await api.readTree(makeTree(shape, 400, 1));
    for (const method of ["max-pd", "medoids"]) {
      const curve = api.curveOf(large, {}, method);
      const shares = Array.from({ length: large.tips }, (_, below) => curve.at(below + 1).share);
      for (const target of [0.01, 0.3, 0.55, 0.8, 0.97, 1]) {
        const first = shares.findIndex((share) => share >= target - 1e-9) + 1;
        assert.equal(curve.read(target).enough.k, first, `${shape}, ${method}, ${target}`);
      }
    }
  }
});

test("under quotas the diversity curve covers the sizes that they allow", () => {
  const request = { k: 4, groupBy: "group", minPerGroup: 1, maxPerGroup: 2, metadata };
  const { points, enough } = api.curveOf(tree, request, "max-pd").read(1);
  assert.deepEqual(
    points.map(({ k }) => k),
    [3, 4, 5, 6],
  );
  assert.equal(enough, undefined);
  for (const { k, value, exact } of points) {
    const reachable = ofSize(k, isWithin(1, 2)).map((set) => pdOf(set));
    assert.ok(reachable.some((pd) => Math.abs(pd - value) < 1e-9));
    if (exact) assertNear(value, Math.max(...reachable));
  }
});

test("a best mark says what its method cannot take", () => {
  const request = { k: 3, weight: "w", groupBy: "group", metadata };
  assert.equal(api.bestPossible(tree, request, "max-pd").without, "weights");
  assert.equal(api.bestPossible(tree, request, "medoids").without, undefined);
  const limited = { ...request, quotas: { x: { max: 0 } } };
  assert.equal(api.bestPossible(tree, limited, "medoids").without, undefined);
});

test("asTakenBy drops exactly what the engine refuses", () => {
  const constraints = { weights: { weight: "w" }, quotas: { groupBy: "group", maxPerGroup: 2 } };
  for (const method of api.methods) {
    for (const [name, settings] of Object.entries(constraints)) {
      const request = { ...settings, ...(method === "cover" ? { radius: 5 } : { k: 3 }), metadata };
      const { request: taken, without } = api.asTakenBy(request, method);
      assert.equal(api.pick(tree, taken).method, method);
      const asGiven = () => api.pick(tree, { ...request, method });
      if (without.includes(name)) assert.throws(asGiven, /cannot use/);
      else assert.deepEqual(taken, { ...request, method });
    }
  }
});

test("the uniform bands follow quotas and weights", () => {
  const onlyY = { x: { max: 0 }, z: { max: 0 } };
  const request = { k: 2, seed: 1, weight: "w", groupBy: "group", quotas: onlyY, metadata };
  const { diversity, distance } = api.uniformBands(tree, request);
  for (const end of diversity) assertNear(end, 6.3);
  for (const end of distance) assertNear(end, distanceOf([4, 5], weights));
});

test("curve prints both scores, and the smallest k for a target", () => {
  const { stdout, stderr } = cli(["curve", "-", "--target", "0.75"], "((A:1,B:2):5,C:2);");
  const rows = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  assert.deepEqual(rows[0], ["k", "pd", "diversityShare", "meanDistance", "distanceCut"]);
  const expected = [1, 0, 0, 11 / 3, 0, 2, 9, 0.9, 1, 8 / 11, 3, 10, 1, 0, 1];
  const cells = rows.slice(1).flat();
  assert.equal(cells.length, expected.length);
  for (const [at, cell] of cells.entries()) assertNear(Number(cell), expected[at]);
  assert.match(stderr, /diversity: k 2 reaches 0.75\ndistance: k 3 reaches 0.75/);
});

test("curve starts where the quotas allow, and refuses what it cannot do", () => {
  const limits = ["--metadata", scratchFile("tips.csv", table), "--group-by", "group"];
  const run = (...args) => cli(["curve", "-", ...limits, "--min-per-group", "2", ...args], newick);
  const { diversity, distance } = JSON.parse(run("-k", "7", "--json").stdout);
  assert.deepEqual([diversity.points[0].k, distance.points[0].k], [6, 6]);
  assert.match(run().stderr, /^error: 3 groups at 2 each need 6\. Give a k/);
  assert.match(run("-k", "7", "--target", "80").stderr, /^error: The target is a share.*not 80/);
});
