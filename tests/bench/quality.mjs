// How good the picks are, which no clock shows. The seeds are fixed, so the figures repeat.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { readTree, sample } from "../../lib/api/index.js";
import { printRow } from "./measure.mjs";
import { makeTree, shapes } from "./shapes.mjs";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const scoresOf = (tree, request) => sample(tree, { seed: 1, ...request }).draws;
const meanOf = (draws, score) => mean(draws.map((draw) => draw[score]));

/** The chain's mean log det less that of exact draws, in standard deviations of an exact draw. */
async function chainBias() {
  const [draws, divisors] = [600, [100, 10, 1]];
  console.log(
    `The chain's bias after a part of its default steps. Noise: ${(draws ** -0.5).toFixed(2)}`,
  );
  printRow(
    "",
    divisors.map((divisor) => `1/${divisor}`),
  );
  let seed = 1;
  for (const shape of shapes) {
    const tree = await readTree(makeTree(shape, 5000));
    for (const k of [5, 50, 500]) {
      const exact = scoresOf(tree, { k, draws: 10_000 });
      const centre = meanOf(exact, "logDet");
      const spread = Math.sqrt(mean(exact.map(({ logDet }) => (logDet - centre) ** 2)));
      const { steps } = sample(tree, { k, method: "chain" });
      const bias = (divisor) =>
        (meanOf(scoresOf(tree, { k, draws, seed: ++seed, steps: steps / divisor }), "logDet") -
          centre) /
        spread;
      printRow(
        `${shape} 5000, k = ${k}`,
        divisors.map((divisor) => bias(divisor).toFixed(2)),
      );
    }
  }
}

const methods = {
  uniform: { method: "uniform", draws: 100 },
  exact: { draws: 100 },
  "strength 4": { strength: 4, draws: 5 },
  "strength 16": { strength: 16, draws: 5 },
  "max-det": { method: "max-det" },
  "max-pd": { method: "max-pd" },
  medoids: { method: "medoids" },
};

async function againstTheBest(files) {
  console.log("PD over the most possible, and mean distance over the least possible");
  printRow("", Object.keys(methods));
  for (const [name, content] of files) {
    const tree = await readTree(content);
    const pd = tree.usableLengths ? "pd" : "rootedPd";
    for (const k of [10, 50]) {
      const results = Object.values(methods).map((method) => scoresOf(tree, { k, ...method }));
      const [diverse, central] = results.slice(-2);
      const ratio = (draws, best, score) => (meanOf(draws, score) / best[0][score]).toFixed(2);
      const cell = (draws) =>
        `${ratio(draws, diverse, pd)} ${ratio(draws, central, "meanDistance")}`;
      printRow(`${name}, k = ${k}`, results.map(cell));
    }
  }
}

/** With `paths`, compares the methods on those trees and does nothing else. */
export async function benchQuality(paths) {
  if (paths.length > 0) {
    return againstTheBest(paths.map((path) => [basename(path), readFileSync(path)]));
  }
  await chainBias();
  await againstTheBest(shapes.map((shape) => [`${shape} 5000`, makeTree(shape, 5000)]));
}
