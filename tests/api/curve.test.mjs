// The marks and curves, against an enumeration of every subset of a small tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "phylodpp";
import { makeTree } from "../bench/shapes.mjs";
import { cli, scratchFile } from "./support.mjs";

const newick = "(((a:1,b:2.5):3,(c:0.7,d:4.1):1.2):2,((e:6,f:0.3):0.9,(g:1.6,(h:2,i:5):1):2):1);";
const weights = [9, 1, 0, 2, 1, 30, 1, 4, 0.5];
const cents = [125050, 9999, 30000, 70025, 200000, 1, 45000, 45000, 99990];
const groups = [..."xxxxyyzzz"];
const table = `tip,w,group,cost\n${[..."abcdefghi"].map((tip, at) => [tip, weights[at], groups[at], cents[at] / 100]).join("\n")}\n`;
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
    assert.ok(exact);
    assertNear(value, Math.max(...reachable));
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
  assert.equal(JSON.parse(run("--json").stdout).distance.points[0].k, 6);
  assert.match(run("-k", "5").stderr, /^error: 3 groups at 2 each need 6; k is 5/);
  assert.match(run("-k", "7", "--target", "80").stderr, /^error: The target is a share.*not 80/);
});

test("a best mark is the score of the set that its method then picks", () => {
  const exclude = { names: ["e", "f"] };
  const requests = [
    { exclude },
    { exclude, ignoreExcluded: true },
    { exclude, weight: "w" },
    { where: [{ column: "group", op: "!=", value: "y" }], weight: "w" },
  ].map((request) => ({ ...request, k: 2, metadata }));
  for (const request of requests) {
    const { draws } = api.sample(tree, { ...request, method: "medoids" });
    const [distance] = api.weightedDistances(tree, draws, request);
    assertNear(api.bestPossible(tree, request, "medoids").objective, distance);
    if (!request.weight) assertNear(distance, draws[0].meanDistance);
  }
});

test("marks for a cover of a tree without lengths count branches, as the cover does", async () => {
  const bare = await api.readTree("((a,b),(c,(d,e)));");
  const request = { method: "cover", radius: 2, k: 2 };
  assert.equal(api.bestPossible(bare, request, "max-pd").objective, 5);
});

test("the frontier runs from medoids to max-pd, and no set beats a point of it", () => {
  const request = { k: 3, weight: "w", metadata };
  const { points, uniform } = api.frontier(tree, request);
  const all = ofSize(3).map((set) => [pdOf(set), distanceOf(set, weights)]);
  assertNear(points[0].distance, Math.min(...all.map(([, distance]) => distance)));
  assertNear(points.at(-1).diversity, Math.max(...all.map(([pd]) => pd)));
  assert.ok(points[0].diversity < points.at(-1).diversity);
  for (const { balance, diversity, distance } of points) {
    assertNear(
      api.sample(tree, { ...request, method: "balanced", balance }).draws[0].pd,
      diversity,
    );
    assert.ok(!all.some(([pd, mean]) => pd > diversity + 1e-9 && mean < distance - 1e-9));
  }
  assert.equal(uniform.length, 40);
});

test("the curve of money is the best that each budget buys, to the cent", () => {
  const centsOf = (set) => sum(set.map((tip) => cents[tip]));
  const { points, enough } = api.budgetCurve(tree, { cost: "cost", metadata }, 0.6);
  assert.deepEqual([points[0].budget, points.at(-1).budget], [0.01, sum(cents) / 100]);
  for (const { budget, value } of points) {
    const affordable = subsets.filter((set) => centsOf(set) <= Math.round(100 * budget));
    assertNear(value, Math.max(...affordable.map((set) => pdOf(set))));
  }
  const reaching = subsets.filter((set) => pdOf(set) >= 0.6 * tree.totalLength);
  assert.equal(enough.budget, Math.min(...reaching.map(centsOf)) / 100);

  const costs = ["--metadata", scratchFile("tips.csv", table), "--cost", "cost"];
  const { stdout, stderr } = cli(["curve", "-", ...costs, "--target", "0.6"], newick);
  assert.match(stdout, /^budget\tk\tpd\tdiversityShare\n0.01\t1\t0\t0\n/);
  assert.ok(stderr.includes(`diversity: budget ${enough.budget} reaches 0.6`));
});
