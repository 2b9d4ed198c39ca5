import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import * as small from "./small-tree.mjs";
import { assertClose, assertRefusal, linesOf, output, refused, scratchFile } from "./support.mjs";

const { tree, tips, sum } = small;
const table = `name,status,cost,chance
Alba,CR,"1,250.50",0.5
Brevis,Least Concern,300.25,0.1
Cato,VU,410,0.9
Dune,DD,99.75,
Ebro,EN,700,0.2
Fulva_rubra,NT,55,0
`;
const metadata = await api.readMetadata(tree, table);
const files = [scratchFile("life.nwk", small.newick), "--metadata", scratchFile("life.csv", table)];
const assessed = [0.97, 0.060625, 0.2425, undefined, 0.485, 0.12125, undefined];
const chances = assessed.map((chance) => chance ?? sum(assessed.filter(Boolean)) / 5);
const allSets = [0, 1, 2, 3, 4, 5, 6, 7].flatMap(small.setsOf);

/** Over every way that the tips may survive. */
function expectedLoss(saved) {
  const chanceOf = (alive) =>
    tips.reduce(
      (product, tip) => product * (alive.includes(tip) ? 1 - chances[tip] : chances[tip]),
      1,
    );
  const lossOf = (alive) =>
    small.rootedPd(tips) - small.rootedPd([...new Set([...alive, ...saved])]);
  return sum(allSets.map((alive) => chanceOf(alive) * lossOf(alive)));
}

test("with risks, the picks are those whose rescue saves most", () => {
  const { method, draws, facts, notices } = api.sample(tree, { k: 2, metadata, risk: "status" });
  assert.equal(method, "max-pd");
  assertClose(facts.risk.expectedLoss, expectedLoss([]));
  assertClose(facts.risk.expectedLossWithPicks, expectedLoss([...draws[0].indices]));
  assertClose(facts.risk.expectedLossWithPicks, Math.min(...small.setsOf(2).map(expectedLoss)));
  assert.match(notices.join(" "), /EDGE2's medians.*2 tips have no assessment/);
});

test("distinctiveness follows the definitions", () => {
  const found = JSON.parse(output(["distinctiveness", ...files, "--risk", "status", "--json"]));
  assert.deepEqual(found.tips, small.names);
  assertClose(found.fairProportion[0], 1 + 0.5 / 2 + 1.5 / 3);
  assertClose(sum(found.fairProportion), 22.5);
  assertClose(found.EDGE[0], Math.log(2.75) + 4 * Math.LN2);
  assertClose(found.EDGE[1], Math.log(3.75));
  for (const tip of tips) assertClose(found.EDGE2[tip], expectedLoss([]) - expectedLoss([tip]));
  assert.deepEqual(linesOf(output(["distinctiveness", files[0]])).slice(0, 2), [
    "tip\tfairProportion",
    "Alba\t1.75",
  ]);
});

test("the scores filter and weigh like any column", () => {
  const where = [{ column: "fairProportion", op: ">", value: 4 }];
  assert.deepEqual([...api.tipRoles(tree, { where }).eligible], [4, 6]);
  const request = { k: 1, metadata, risk: "status", weight: "EDGE2", method: "exact" };
  const { EDGE2 } = api.distinctiveness(tree, { metadata, risk: "status" });
  for (const [tip, chance] of api.probabilities(tree, request).entries())
    assertClose(chance, EDGE2[tip] / sum(EDGE2));
  assert.throws(
    () => api.sample(tree, { k: 2, weight: "EDGE" }),
    refused(/needs a column of risks/),
  );
});

test("an extinct tip is neither picked nor counted, and a wrong risk names its tip", async () => {
  const withAlba = async (status) => ({
    risk: "status",
    metadata: await api.readMetadata(tree, table.replace("CR", status)),
  });
  const request = await withAlba("EX");
  assert.deepEqual([...api.tipRoles(tree, request).filtered], [0]);
  assertClose(api.distinctiveness(tree, request).fairProportion[1], 2 + 0.5 + 1.5 / 2);
  const wrong = await withAlba("rare");
  assert.throws(() => api.distinctiveness(tree, wrong), refused(/risk of "Alba" is "rare"/));
  assert.throws(
    () => api.distinctiveness(tree, { metadata, risk: "cost" }),
    refused(/risk of "Alba" is "1,250.50"/),
  );
  assert.match(
    api.distinctiveness(tree, { metadata, risk: "chance" }).notices.join(),
    /probabilities in "chance"/,
  );
});

test("a budget buys the most diverse set that it can, and needs every cost", () => {
  const costs = [1250.5, 300.25, 410, 99.75, 700, 55];
  const args = ["sample", ...files, "--cost", "cost", "--budget", "1155"];
  assertRefusal(args, /"Gala" has no cost/);
  const { draws, facts, optimality } = JSON.parse(
    output([...args, "--exclude-pattern", "Gala", "--json"]),
  );
  const costOf = (set) => sum(set.map((tip) => costs[tip] ?? Number.POSITIVE_INFINITY));
  assertClose(draws[0].pd, Math.max(...allSets.filter((set) => costOf(set) <= 1155).map(small.pd)));
  assert.deepEqual([facts.spent, optimality.exact], [costOf(draws[0].indices), true]);
  assertRefusal([...args, "-k", "2"], /a budget or k, not both/);
});
