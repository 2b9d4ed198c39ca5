import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import * as small from "./small-tree.mjs";
import { assertClose, refused } from "./support.mjs";

const { tree, names, determinants, setsOf, sum } = small;
const firstDraw = (request) => api.sample(tree, request).draws[0];

for (const method of api.methods) {
  test(`${method} gives k tips in file order and their scores, under every kernel`, () => {
    const size = method === "cover" ? { radius: 5 } : { k: 3 };
    for (const kernel of api.kernels) {
      const request = { ...size, method, kernel, seed: 5 };
      const result = api.sample(tree, request);
      const used = kernel === "auto" ? "unrooted" : kernel;
      assert.deepEqual([result.method, result.kernel, result.seed], [method, used, 5]);
      const [draw] = result.draws;
      const set = [...draw.indices];
      assert.equal(set.length, size.k ?? result.k);
      assert.deepEqual(
        draw.tips,
        names.filter((_, tip) => set.includes(tip)),
      );
      assert.deepEqual(set, [...new Set(set)].sort());
      assertClose(draw.pd, small.pd(set));
      assertClose(draw.rootedPd, small.rootedPd(set));
      assertClose(draw.meanDistance, sum(small.distances(set)) / names.length);
      if (used in determinants) assertClose(draw.logDet, Math.log(determinants[used](set)));
      assert.deepEqual(api.pick(tree, request).draws, [{ tips: draw.tips, indices: draw.indices }]);
      assertClose(api.score(tree, draw.tips, { kernel }).logDet, draw.logDet);
    }
  });
}

test("the optimal methods reach the best of all sets", () => {
  for (const k of [2, 3, 5]) {
    const most = (score) => Math.max(...setsOf(k).map(score));
    assertClose(firstDraw({ k, method: "max-pd" }).pd, most(small.pd));
    for (const kernel of ["lengths", "ancestors"]) {
      assertClose(firstDraw({ k, method: "max-pd", kernel }).rootedPd, most(small.rootedPd));
    }
    for (const [settings, cost] of [
      [{}, (distance) => distance],
      [{ radius: 4 }, (distance) => Math.max(0, distance - 4)],
      [{ radius: 4, binary: true }, (distance) => Number(distance > 4)],
      [{ weight: "mass" }, (distance, tip) => distance * small.masses[tip]],
    ]) {
      const costOf = (set) => sum(small.distances(set).map(cost));
      const request = { k, method: "medoids", metadata: small.metadata, ...settings };
      const { optimality, draws } = api.sample(tree, request);
      assertClose(costOf([...draws[0].indices]), -most((set) => -costOf(set)));
      assertClose(optimality.objective, costOf([...draws[0].indices]));
      assert.ok(optimality.exact);
    }
  }
  const covers = (set) => small.distances(set).every((distance) => distance <= 5);
  const { k, draws } = api.sample(tree, { method: "cover", radius: 5 });
  assert.ok(covers([...draws[0].indices]));
  assert.ok(!setsOf(k - 1).some(covers));
});

test("probabilities equal the enumerated ones", () => {
  for (const [kernel, determinant] of Object.entries(determinants)) {
    const found = api.probabilities(tree, { k: 3, kernel });
    const expected = small.chancesUnder(setsOf(3), determinant);
    for (const tip of small.tips) assertClose(found[tip], expected[tip]);
    assertClose(
      api.logProbability(tree, ["Gala", "Alba", "Dune"], { kernel }),
      Math.log(determinant([0, 3, 6]) / sum(setsOf(3).map(determinant))),
    );
    const south = api.cladeCounts(tree, found).find(({ name }) => name === "South");
    assertClose(south.expected, sum(expected.slice(3, 6)));
  }
  for (const kernel of ["commute", "diffusion"]) {
    const chance = (set) => Math.exp(api.score(tree, set, { kernel }).logDet);
    const expected = small.chancesUnder(setsOf(3), chance);
    const found = api.probabilities(tree, { k: 3, kernel });
    for (const tip of small.tips) assertClose(found[tip], expected[tip]);
  }
});

test("draws follow the law that the request names", () => {
  const draws = 4000;
  for (const [settings, strength] of [
    [{ method: "exact" }, 1],
    [{ method: "chain" }, 1],
    [{ method: "uniform" }, 0],
    [{ strength: 3 }, 3],
  ]) {
    const result = api.pick(tree, { k: 3, seed: 1, draws, ...settings });
    const chances = small.chancesUnder(setsOf(3), (set) => determinants.unrooted(set) ** strength);
    for (const tip of small.tips) {
      const share = result.draws.filter(({ indices }) => indices.includes(tip)).length / draws;
      assertClose(share, chances[tip], 5 * Math.sqrt(0.25 / draws));
    }
  }
});

test("a run without a seed reports one that repeats it, also in parts", () => {
  const first = api.pick(tree, { k: 3, draws: 20 });
  const { seed } = first;
  assert.deepEqual(api.pick(tree, { k: 3, draws: 20, seed }), first);
  const rest = api.pick(tree, { k: 3, draws: 5, firstDraw: 15, seed });
  assert.deepEqual(rest.draws, first.draws.slice(15));
  assert.notDeepEqual(api.pick(tree, { k: 3, draws: 20, seed: seed + 1 }).draws, first.draws);
});

test("the default is spread, and naming a kernel, strength or steps selects the paper's k-DPP", () => {
  for (const [settings, method] of [
    [{}, "spread"],
    [{ kernel: "auto", groupBy: "region", minPerGroup: 1 }, "spread"],
    [{ kernel: "unrooted" }, "exact"],
    [{ strength: 1 }, "exact"],
    [{ strength: 2 }, "chain"],
    [{ steps: 100 }, "chain"],
    [{ kernel: "lengths", groupBy: "region", minPerGroup: 1 }, "chain"],
    [{ balance: 0.3 }, "balanced"],
  ]) {
    assert.equal(api.pick(tree, { k: 3, metadata: small.metadata, ...settings }).method, method);
  }
});

test("a tree without lengths is dated evenly, but the paper's kernel and a radius count branches", async () => {
  const paper = await api.readTree("((((A,B),C),D),E,(F,G));");
  const { kernel, lengths, pd, logDet, notices } = api.score(paper, ["A", "B", "F"]);
  assert.deepEqual([kernel, lengths, pd], ["ancestors", "even", 2.25]);
  assertClose(logDet, Math.log(25));
  assert.match(notices.join(), /even dates/);
  assert.equal(api.score(paper, ["A", "B", "F"], { lengths: "unit" }).pd, 7);
  assert.equal(api.score(tree, [0, 1], { lengths: "unit" }).pd, 2);

  const covering = api.sample(paper, { method: "cover", radius: 3 });
  assert.deepEqual([covering.lengths, covering.k], ["unit", 2]);
  assert.match(covering.notices.join(), /radius is a number of branches/);
  assert.equal(api.sample(paper, { method: "cover", radius: 3, lengths: "even" }).k, 1);
  const astral = await api.readTree("((A,B)1:0.5,(C,D)1:2,E);");
  assert.equal(api.sample(astral, { k: 2 }).lengths, "even");
});

test("identical tips are picked last, and then the determinant is null", async () => {
  const clones = await api.readTree("((A:0,B:0,C:0):1,(D:0,E:0):1,F:2);");
  for (const method of ["spread", "exact", "chain", "max-det", "max-pd", "medoids"]) {
    for (const k of [3, 4, 6]) {
      const [{ tips, pd, logDet }] = api.sample(clones, { k, method, seed: 1 }).draws;
      assert.deepEqual([new Set(tips).size, pd, logDet === null], [k, 4, k > 3], method);
    }
  }
});

test("a watched chain ends where `sample` does", () => {
  const request = { k: 3, seed: 9, steps: 500 };
  const chain = api.startChain(tree, request);
  chain.advance(200);
  const { members, logDet } = chain.advance(300);
  assert.deepEqual(members.toSorted(), firstDraw(request).indices);
  assertClose(logDet, firstDraw(request).logDet);
});

test("diagnose tells chains that have mixed from those that have not", async () => {
  const found = api.diagnose(tree, { k: 3, seed: 1, steps: 20_000, kernel: "ancestors" });
  const law = setsOf(3).map(determinants.ancestors);
  const mean = sum(law.map((weight) => weight * Math.log(weight))) / sum(law);
  assertClose(found.meanLogDet, mean, 0.1);
  assertClose(found.exactMeanLogDet, mean, 0.1);
  assert.deepEqual([found.chains, found.steps, found.notices], [4, 20_000, []]);
  assert.ok(found.mixingBound > 0);

  const spokes = Array.from({ length: 2000 }, (_, tip) => `t${tip}:${1.01 ** tip}`);
  const star = await api.readTree(`(${spokes});`);
  const { notices } = api.diagnose(star, { k: 200, seed: 1, steps: 200 });
  assert.match(notices.join(), /may not have mixed/);
});

test("progress rises to 1", () => {
  const shares = [];
  api.pick(tree, { k: 3, draws: 50 }, (share) => shares.push(share));
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.ok(shares[0] < 0.1 && shares.at(-1) === 1);
});

test("an impossible request is refused, and the tree stays usable", async () => {
  const other = await api.readMetadata(await api.readTree("(Alba,Cato);"), small.table);
  for (const [request, message] of [
    [{}, /Give k/],
    [{ k: 0 }, /k must be a whole number of at least 1, not 0/],
    [{ k: 2.5 }, /not 2.5/],
    [{ k: Number.NaN }, /k must be a number, not NaN/],
    [{ k: 2, binary: "yes" }, /binary must be true or false/],
    [{ k: 2, lengths: "dated" }, /Choose from: given, even, unit/],
    [{ k: 8 }, /k is 8, but the tree has only 7 tips/],
    [{ k: 2, seed: -1 }, /seed must be a whole number/],
    [{ k: 2, draws: 2e6 }, /draws can be at most 1,000,000/],
    [{ k: 2, strength: -1 }, /strength must be 0 or more/],
    [{ k: 2, method: "best" }, /no method called "best". Choose from: spread, exact/],
    [{ k: 2, kernel: "rbf" }, /no kernel called "rbf"/],
    [{ k: 2, method: "cover", radius: 1 }, /finds its own k/],
    [{ method: "cover" }, /needs a radius/],
    [{ k: 2, weights: "mass" }, /no option "weights"/],
    [{ k: 2, keep: ["Alba"] }, /keep must be an object/],
    [{ k: 2, exclude: { names: "Alba" } }, /exclude.names must be an array/],
    [{ k: 2, quotas: { north: { least: 1 } } }, /no option "quotas.north.least"/],
    [{ k: 2, metadata: other }, /readMetadata for this tree/],
  ]) {
    assert.throws(() => api.sample(tree, request), refused(message));
  }
  for (const [set, message] of [
    [[], /no tips/],
    [[7], /no tip number 7/],
    [[0.5], /no tip number 0.5/],
    ["Alba", /as an array/],
    [["Albo"], /No tip is called "Albo" \(did you mean "Alba"\?\)/],
  ]) {
    assert.throws(() => api.score(tree, set), refused(message));
  }
  assert.throws(
    () => api.probabilities(tree, { k: 2, strength: 2 }),
    refused(/known only for .* at strength 1/),
  );
  assert.deepEqual(firstDraw({ k: 7 }).tips, names);
});
