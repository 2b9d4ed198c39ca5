// Works out each answer of the lesson's worksheet with the engine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { fromRoot } from "./support.mjs";

const source = (path) => readFileSync(fromRoot(`web/src/${path}`), "utf8");
const parts = JSON.parse(source("learn/worksheet.json"));
const newick = source("learn/examples/vertebrates.nwk");
const strains = Array.from({ length: 60 }, (_, strain) => `Mouse${strain + 1}:1`);
const [vertebrates, withMice, paperTree, eukaryotes] = await Promise.all(
  [
    newick,
    newick.replace("Mouse:14", `(${strains}):13`),
    source("examples/paper.nwk"),
    source("examples/ncbi-eukaryota.nwk"),
  ].map((text) => api.readTree(text)),
);

const paper = { method: "exact", kernel: "ancestors" };
const best = (tree, method, k) => api.sample(tree, { method, k, kernel: "lengths" }).draws[0];

function expectedMice(request) {
  const chances = api.probabilities(withMice, { ...request, k: 5 });
  return api
    .tipNames(withMice)
    .reduce((sum, name, tip) => sum + (/^Mouse/.test(name) ? chances[tip] : 0), 0);
}

function* setsOf(size, tips, from = 0) {
  if (size === 0) return yield [];
  for (let tip = from; tip <= tips - size; tip++) {
    for (const rest of setsOf(size - 1, tips, tip + 1)) yield [tip, ...rest];
  }
}

/** Whether some set of five with this diversity is also as near as `distance`. */
function oneSetHasBoth(diversity, distance) {
  const nodes = api.smallTreeNodes(vertebrates);
  const tips = nodes.filter(({ node, end }) => end === node + 1);
  const lengthOf = (node) =>
    nodes[node].fromRoot - nodes[nodes[node].ancestors.at(-2) ?? 0].fromRoot;
  const spanOf = (set) =>
    [...new Set(set.flatMap((tip) => tips[tip].ancestors))].reduce(
      (sum, node) => sum + lengthOf(node),
      0,
    );
  const widest = [...setsOf(5, tips.length)].filter((set) => spanOf(set) === diversity);
  assert.ok(widest.length > 0);
  return widest.some((set) => api.score(vertebrates, set).meanDistance < distance + 1e-9);
}

const answers = {
  sums() {
    const [near, far] = ["Chimpanzee", "Ghost shark"].map(
      (other) => api.score(vertebrates, ["Human", other]).rootedPd,
    );
    return `${near} and ${far}.`;
  },
  best() {
    const { rootedPd } = best(vertebrates, "max-pd", 5);
    const { meanDistance } = best(vertebrates, "medoids", 5);
    const sets = oneSetHasBoth(rootedPd, meanDistance) ? "One" : "No";
    return `${rootedPd} and ${meanDistance.toFixed(2)}. ${sets} set has both.`;
  },
  hat: () => `5 × 60 / ${withMice.tips} = ${((5 * 60) / withMice.tips).toFixed(1)}.`,
  mice: () => `${expectedMice(paper).toFixed(1)}. One`,
  determinants() {
    const [near, far] = ["ABC", "ACF"].map((set) => api.workedSet(paperTree, [...set]).determinant);
    return `${near} and ${far}. ${near < far ? "A, C, F" : "A, B, C"} is likelier`;
  },
  ranks() {
    const { determinants } = api.rankSets(paperTree, 3);
    return `${determinants[0]} / ${determinants.at(-1)} = ${determinants[0] / determinants.at(-1)} times.`;
  },
  craniata() {
    const request = { k: 200, draws: 200, seed: 1, clades: ["Craniata"] };
    const [{ place, expected, tallies }] = api.compareMethods(eukaryotes, request).clades;
    const byChance = (200 * place.tips) / eukaryotes.tips;
    const isWithinNoise = tallies.exact.low < byChance && byChance < tallies.exact.high;
    return `${byChance.toFixed(1)} and ${expected.toFixed(1)}. ${isWithinNoise ? "No" : "Yes"}:`;
  },
  odds() {
    const [plain, measured] = ["ancestors", "lengths"].map((kernel) => {
      const [far, near] = ["Ghost shark", "Mouse2"].map((other) =>
        api.logProbability(withMice, ["Mouse1", other], { method: "exact", kernel }),
      );
      return Math.round(Math.exp(far - near));
    });
    return `${plain} and ${measured} times. Spread picks about ${Math.round(expectedMice({ method: "spread" }))}.`;
  },
  purposes() {
    const random = ["uniform", "exact", "spread"].map((method) => [
      method,
      api.sample(eukaryotes, { ...paper, method, k: 20, draws: 20, seed: 1 }).draws,
    ]);
    const optima = ["max-pd", "balanced", "medoids"].map((method) => [
      method,
      [best(eukaryotes, method, 20)],
    ]);
    const winner = (entrants, score) => {
      const mean = ([, draws]) => draws.reduce((sum, draw) => sum + score(draw), 0) / draws.length;
      return entrants.toSorted((one, other) => mean(other) - mean(one))[0][0];
    };
    const all = [...random, ...optima];
    const [diversity, nearness] = [({ rootedPd }) => rootedPd, ({ meanDistance }) => -meanDistance];
    return `(a) ${winner(all, diversity)}, (b) ${winner(all, nearness)}, (c) ${winner(random, diversity)}.`;
  },
};

// The first question is the student's own choice.
for (const { id, answer } of parts.flatMap(({ questions }) => questions).slice(1)) {
  test(`the worksheet's answer "${id}" is the engine's`, () => {
    const worked = answers[id]();
    assert.equal(answer.slice(0, worked.length), worked);
  });
}
