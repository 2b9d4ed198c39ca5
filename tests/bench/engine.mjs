// The samplers' hot paths in wasm: against each other, and against the same core built natively.
import { readFileSync } from "node:fs";
import { pick, probabilities, readTree } from "../../lib/api/index.js";
import { buildTarget } from "../../wasm/toolchain/cmake.mjs";
import { fromRoot } from "../api/support.mjs";
import { runProcess, timeCall, treeFile } from "./measure.mjs";

const k = 1000;
const millionProposals = { k, method: "chain", steps: 2e6 };

function nativeTimes(path, jobs) {
  const program = fromRoot(`${buildTarget("native", "native_bench")}/tests/native_bench`);
  const { output } = runProcess([program, path, k, ...jobs], { stdout: "pipe" });
  return output.trim().split("\n").map(Number);
}

async function againstNative(name, path, add) {
  const text = readFileSync(path);
  const tree = await readTree(text);
  const jobs = {
    read: () => readTree(text),
    spread: () => pick(tree, { k }),
    exact: () => pick(tree, { k, method: "exact" }),
    "max-pd": () => pick(tree, { k, method: "max-pd" }),
    probabilities: () => probabilities(tree, { k, method: "exact" }),
    chain: () => pick(tree, millionProposals),
  };
  const times = {};
  for (const [job, work] of Object.entries(jobs)) {
    times[job] = await timeCall(work, { runs: 9 });
    add(`${name}, ${job}`, times[job], "ms");
    add(`${name}, ${job}, wasm over native`, times[job] / nativeTimes(path, [job])[0], "x");
  }
  add(`${name}, probabilities over exact`, times.probabilities / times.exact, "x");
  add(`${name}, spread over exact`, times.spread / times.exact, "x");
  return { tree, times };
}

/** The preparation costs the same at any k, and is most exactly told from a short draw. */
async function furtherDraws(tree, once, add) {
  let preparation;
  for (const [size, draws] of [
    [k, 200],
    [50_000, 20],
  ]) {
    const all = await timeCall(() => pick(tree, { k: size, draws, method: "exact" }));
    const further = preparation ? (all - preparation) / draws : (all - once) / (draws - 1);
    preparation ??= once - further;
    add(`taxonomy 1232884, k = ${size}, a further draw`, further, "ms");
    add(`taxonomy 1232884, k = ${size}, that over the preparation`, further / preparation, "x");
  }
}

export async function benchEngine() {
  const rows = [];
  const add = (name, value, unit) => rows.push({ name, value, unit });
  await againstNative("yule 1000000", treeFile("yule", 1e6), add);

  const paper = treeFile("taxonomy", 1_232_884);
  const { tree, times } = await againstNative("taxonomy 1232884", paper, add);
  const [thousandOnMatrix] = nativeTimes(paper, ["matrix"]);
  add("taxonomy 1232884, a proposal in the matrix form, native", thousandOnMatrix, "us");
  add("taxonomy 1232884, that over wasm's chain", (1000 * thousandOnMatrix) / times.chain, "x");
  await furtherDraws(tree, times.exact, add);

  const stepOn = async (shape) => {
    const deep = await readTree(readFileSync(treeFile(shape, 1e5)));
    return timeCall(() => pick(deep, millionProposals), { runs: 3 });
  };
  const ratio = (await stepOn("caterpillar")) / (await stepOn("yule"));
  add("100000 tips, chain, caterpillar over yule", ratio, "x");
  return rows;
}
