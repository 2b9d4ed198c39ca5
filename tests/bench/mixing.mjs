// Whether the chains' default steps are enough. The seeds are fixed, so the figures repeat.
import { readMetadata, readTree, sample, tipNames } from "../../lib/api/index.js";
import { printRow } from "./measure.mjs";
import { makeTree, shapes } from "./shapes.mjs";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Prints the chain's mean score less the reference's, in standard deviations of one draw. */
function printBias(label, tree, request, reference, { score, draws, divisors }) {
  const scoresOf = (more) => sample(tree, { ...request, ...more }).draws.map((draw) => draw[score]);
  const { steps } = sample(tree, { ...request, seed: 1 });
  const right = scoresOf({ seed: 1, ...reference(steps) });
  const centre = mean(right);
  const deviation = Math.sqrt(mean(right.map((value) => (value - centre) ** 2)));
  const bias = (divisor) =>
    (mean(scoresOf({ draws, seed: 1 + divisor, steps: Math.round(steps / divisor) })) - centre) /
    deviation;
  printRow(
    label,
    divisors.map((divisor) => bias(divisor).toFixed(2)),
  );
}

function printHeading(title, { draws, divisors }) {
  console.log(
    `\n${title}, after a part of its default steps. Noise: at least ${(draws ** -0.5).toFixed(2)}`,
  );
  printRow(
    "",
    divisors.map((divisor) => `1/${divisor}`),
  );
}

async function papersChain() {
  const plan = { score: "logDet", draws: 600, divisors: [100, 10, 1] };
  printHeading("The bias in log det of the paper's chain", plan);
  for (const shape of shapes) {
    const tree = await readTree(makeTree(shape, 5000));
    for (const k of [5, 50, 500]) {
      const exact = () => ({ method: "exact", draws: 10_000 });
      printBias(`${shape} 5000, k = ${k}`, tree, { k, method: "chain" }, exact, plan);
    }
  }
}

/** Fifty groups of two picks. No exact draw is possible, so longer chains stand in. */
async function chainUnderQuotas() {
  const plan = { score: "pd", draws: 100, divisors: [100, 10, 1] };
  printHeading("The bias in PD of the chain under quotas", plan);
  const groupings = {
    scattered: (tip) => (tip * 7919) % 50,
    clustered: (tip) => Math.floor(tip / 100),
  };
  for (const shape of ["taxonomy", "yule", "outbreak"]) {
    const tree = await readTree(makeTree(shape, 5000));
    for (const [name, groupOf] of Object.entries(groupings)) {
      const rows = tipNames(tree).map((tipName, tip) => `${tipName}\tg${groupOf(tip)}\n`);
      const metadata = await readMetadata(tree, `name\tgroup\n${rows.join("")}`);
      const request = { k: 100, metadata, groupBy: "group", maxPerGroup: 2, method: "spread" };
      const longer = (steps) => ({ steps: 4 * steps, draws: plan.draws });
      printBias(`${shape} 5000, ${name} groups`, tree, request, longer, plan);
    }
  }
}

/** `words` may choose "paper" or "quotas". */
export async function benchMixing(words) {
  if (!words.includes("quotas")) await papersChain();
  if (!words.includes("paper")) await chainUnderQuotas();
}
