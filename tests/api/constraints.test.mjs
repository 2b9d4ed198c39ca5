import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import * as small from "./small-tree.mjs";
import { assertClose, refused } from "./support.mjs";

const { tree, metadata, determinants, setsOf } = small;
const run = (request) => api.sample(tree, { k: 3, seed: 1, metadata, ...request });
const setsFrom = (request) => run(request).draws.map(({ indices }) => [...indices]);
const north = { where: [{ column: "region", value: "north" }] };

test("tips are chosen by name, pattern, value or clade, and by all together", () => {
  for (const [choice, tips] of [
    [{ names: ["Fulva rubra", "Alba"] }, [0, 5]],
    [{ pattern: "^[CD]" }, [2, 3]],
    [north, [0, 1, 2]],
    [{ clades: ["Inner", "Gala"] }, [0, 1, 6]],
    [{ names: ["Gala"], pattern: "bro", clades: ["Inner"] }, [0, 1, 4, 6]],
  ]) {
    assert.deepEqual([...api.chooseTips(tree, choice, metadata)], tips);
  }
});

for (const method of api.methods) {
  test(`${method} holds the kept tips and none of the excluded`, () => {
    const isOptimal = api.methodTable.find(({ name }) => name === method).optimises;
    const sets = setsFrom({
      method,
      ...(method === "cover" && { k: undefined, radius: 8 }),
      draws: isOptimal ? 1 : 30,
      keep: { names: ["Alba", "Brevis"] },
      exclude: { names: ["Gala", "Ebro"] },
    });
    for (const set of sets) assert.ok(["0,1,2", "0,1,3", "0,1,5"].includes(set.join()), set.join());
  });
}

test("keep, exclude and weights condition the k-DPP exactly", () => {
  const request = { k: 3, method: "exact", metadata, weight: "mass", keep: { names: ["Cato"] } };
  const found = api.probabilities(tree, { ...request, exclude: { names: ["Gala"] } });
  const expected = small.chancesUnder(
    setsOf(3).filter((set) => set.includes(2) && !set.includes(6)),
    (set) => set.reduce((weight, tip) => weight * small.masses[tip], determinants.unrooted(set)),
  );
  for (const tip of small.tips) assertClose(found[tip], expected[tip]);
  assert.equal(api.logProbability(tree, [0, 1, 3], request), Number.NEGATIVE_INFINITY);
});

test("excluded tips count in the scores unless they are ignored", () => {
  const distances = small.distances([3, 6]);
  const mean = (ignoreExcluded) =>
    api.score(tree, [3, 6], { metadata, exclude: north, ignoreExcluded }).meanDistance;
  assertClose(mean(false), small.sum(distances) / 7);
  assertClose(mean(true), small.sum(distances.slice(3)) / 4);
});

test("limits per group hold in every draw, and every set within them occurs", () => {
  const counts = (set) => [0, 1, 2].map((at) => set.filter((tip) => ((tip / 3) | 0) === at).length);
  for (const [limits, fits] of [
    [{ groupBy: "region", minPerGroup: 1 }, (all) => all.every((count) => count >= 1)],
    [{ groupClades: ["North", "South"], maxPerGroup: 2 }, ([a, b]) => a <= 2 && b <= 2],
    [
      { groupBy: "region", maxPerGroup: 1, quotas: { south: { min: 2, max: 3 } } },
      ([a, b]) => a <= 1 && b >= 2,
    ],
  ]) {
    const allowed = setsOf(4).filter((set) => fits(counts(set)));
    const drawn = setsFrom({ k: 4, kernel: "unrooted", draws: 600, ...limits });
    assert.deepEqual(new Set(drawn.map(String)), new Set(allowed.map(String)));
    for (const method of ["spread", "uniform", "max-det", "max-pd", "balanced"]) {
      assert.ok(fits(counts(setsFrom({ k: 4, method, ...limits })[0])), method);
    }
  }
});

test("conflicts are explained with numbers", () => {
  const groupBy = "region";
  for (const [request, message] of [
    [{ k: 2, keep: north }, "k is 2, but 3 tips are kept, and they count within k."],
    [{ k: 5, exclude: north }, /k is 5, but only 4 of the 7 tips can be picked/],
    [{ exclude: { pattern: "." } }, /No tip is left/],
    [{ keep: north, exclude: { names: ["Cato"] } }, '"Cato" is both kept and excluded.'],
    [{ k: 2, groupBy, minPerGroup: 1 }, "3 groups at 1 each need 3; k is 2."],
    [{ k: 4, groupBy, maxPerGroup: 1 }, "The maximums of 3 groups allow 3; k is 4."],
    [{ groupBy, minPerGroup: 2, maxPerGroup: 1 }, /minimum per group, 2, is above the maximum, 1/],
    [{ groupBy, quotas: { east: { min: 2 } } }, /"east" is 2, but only 1 of its tips/],
    [{ groupBy, maxPerGroup: 2, keep: north }, /"north" is 2, but it has 3 kept tips/],
    [{ groupBy, quotas: { west: { min: 1 } } }, /no group called "west". The groups are "north"/],
    [{ minPerGroup: 1 }, /need groups/],
    [{ groupClades: ["North", "Inner"], minPerGroup: 1 }, /"North" and "Inner" overlap/],
    [{ groupBy, groupClades: ["North"] }, /not by both/],
    [{ weight: "region" }, /"region", line 2: "north" is not a number/],
    [{ weight: "mass", metadata: undefined }, /give a metadata table/],
    [{ keep: { pattern: "(" } }, /regular expression/],
  ]) {
    assert.throws(() => run(request), refused(message));
  }
});

test("what matches no tip is an error to keep and a notice to exclude", async () => {
  for (const [choice, message] of [
    [{ names: ["Alba", "Brevos"] }, /no tip is called "Brevos" \(did you mean "Brevis"\?\)/],
    [{ pattern: "^Z" }, /no tip's name matches the pattern "\^Z"/],
    [{ where: [{ column: "region", value: "North" }] }, /Did you mean "north"\?/],
    [{ where: [{ column: "region", value: "west" }] }, /values are "north", "south", "east"/],
  ]) {
    assert.throws(() => run({ keep: choice }), refused(message));
    assert.match(run({ exclude: choice }).notices.join(), message);
  }
  const strain = `A/Somewhere/${"x".repeat(60)}/2020`;
  const strains = await api.readTree(`(${strain},B);`);
  assert.throws(
    () => api.score(strains, [strain.replace("2020", "2021")]),
    refused(/2021" \(did you mean ".*2020"/),
  );
});

test("what a constraint leaves open is said in a notice", async () => {
  const partial = await api.readMetadata(tree, "name,region,mass\nAlba,north,2\nDune,south,\n");
  const notices = (request) => run(request).notices.join("\n");
  assert.match(notices({ groupBy: "region" }), /no minimum, maximum or shares/);
  assert.match(notices({ k: 5, groupBy: "region", minPerGroup: 2 }), /1 group had fewer tips/);
  assert.match(notices({ metadata: partial, weight: "mass" }), /6 tips have no value in "mass"/);
  assert.match(
    notices({ metadata: partial, groupBy: "region", minPerGroup: 1 }),
    /5 tips without a value formed one more group/,
  );
  assert.match(notices({ groupClades: ["South"], maxPerGroup: 1 }), /4 tips are in no group/);
});

test("a method refuses each setting that it cannot honour", () => {
  for (const [setting, honouredBy] of [
    [{ strength: 2 }, ["chain"]],
    [{ steps: 100 }, ["spread", "chain"]],
    [{ weight: "mass" }, ["spread", "exact", "chain", "max-det", "balanced", "medoids"]],
    [
      { groupBy: "region", maxPerGroup: 2 },
      api.methods.filter((name) => !["proportional", "cover"].includes(name)),
    ],
    [{ radius: 5 }, ["balanced", "medoids", "cover"]],
    [{ radius: 5, binary: true }, ["balanced", "medoids"]],
    [{ balance: 0.2 }, ["balanced"]],
  ]) {
    for (const method of api.methods) {
      const size = method === "cover" ? { k: undefined, radius: 5 } : {};
      const attempt = () => run({ method, ...size, ...setting });
      if (honouredBy.includes(method)) assert.equal(attempt().method, method);
      else
        assert.throws(attempt, refused(new RegExp(`^The method ${method} cannot use .* Choose`)));
    }
  }
});
