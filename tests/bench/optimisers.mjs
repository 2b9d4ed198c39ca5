// Balanced beside medoids, max-pd under quotas, and a budget beside IQ-TREE where that is installed.
import { readFileSync } from "node:fs";
import { readTree, sample, tipNames } from "../../lib/api/index.js";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { scratchFile } from "../api/support.mjs";
import { phylodpp, runProcess, timeCall, timeSideBySide, treeFile } from "./measure.mjs";

const lines = (rows) => `${rows.join("\n")}\n`;
const scattered = (tip, range) => (Math.imul(tip + 1, 0x9e3779b1) >>> 8) % range;
const wholeCost = (tip) => 1 + scattered(tip, 20);

async function inputs(tips) {
  const path = treeFile("yule", tips);
  const names = tipNames(await readTree(readFileSync(path)));
  const row = (name, tip) =>
    [name, `g${scattered(tip, 480)}`, wholeCost(tip), 500 + scattered(tip, 200_000) / 100].join(
      "\t",
    );
  const table = scratchFile(`${tips}.tsv`, lines(["name\tgroup\twhole\tprice", ...names.map(row)]));
  const maxPd = (...args) =>
    phylodpp("sample", path, "--method", "max-pd", "--metadata", table, ...args);
  return { path, names, maxPd };
}

const rowsOf = (name, { time, memory }) => [
  { name: `${name}, whole process`, value: time, unit: "ms" },
  { name: `${name}, peak memory`, value: memory, unit: "MB" },
];

/** IQ-TREE takes a budget only for a network of splits. The tips of a clade are a range. */
function splitsOf(newick, names) {
  const range = (first, end) =>
    Array.from({ length: end - first }, (_, at) => first + at + 1).join(" ");
  const [opened, splits] = [[], []];
  let [first, seen] = [0, 0];
  for (const [token, length] of newick.matchAll(/[()]|:([^,();]+)|\w+/g)) {
    if (token === "(") opened.push(seen);
    else if (length) splits.push(`${length} ${range(first, seen)},`);
    else first = token === ")" ? opened.pop() : seen++;
  }
  return lines([
    `#NEXUS\nBEGIN Taxa;\nDIMENSIONS ntax=${seen};\nTAXLABELS ${names.join(" ")};\nEND;`,
    `BEGIN Splits;\nDIMENSIONS ntax=${seen} nsplits=${splits.length};`,
    `FORMAT labels=no weights=yes;\nCYCLE ${range(0, seen)};\nMATRIX`,
    ...splits,
    ";\nEND;",
  ]);
}

/** One tip is kept, without which IQ-TREE would take hours. */
async function budgetBesideIqTree() {
  const { path, names, maxPd } = await inputs(1e4);
  const label = "budget 1,000, yule 10000";
  const command = maxPd("--cost", "whole", "--budget", 1000, "--keep-pattern", `^${names[0]}$`);
  const [ours] = timeSideBySide([command]);
  const program = findProgram(["iqtree2"]);
  if (!program) return rowsOf(label, ours);
  const splits = scratchFile("splits.nex", splitsOf(readFileSync(path, "utf8"), names));
  const costs = lines([1000, ...names.map((name, tip) => `${name} ${wholeCost(tip)}`)]);
  const report = scratchFile("budget.pda", "");
  const theirs = runProcess([
    program,
    splits,
    "-u",
    scratchFile("costs.txt", costs),
    "-o",
    names[0],
    report,
  ]);
  const theirPd = /optimal PD score is (\S+)/.exec(readFileSync(report, "utf8"))[1];
  const [{ pd }] = JSON.parse(runProcess([...command, "--json"], { stdout: "pipe" }).output).draws;
  return [
    ...rowsOf(label, ours),
    ...rowsOf(`${label}, IQ-TREE`, theirs),
    { name: `${label}, IQ-TREE over ours`, value: theirs.time / ours.time, unit: "x" },
    { name: `${label}, our PD less IQ-TREE's ${theirPd}`, value: pd - theirPd, unit: "" },
  ];
}

async function balancedBesideMedoids(shape) {
  const tree = await readTree(readFileSync(treeFile(shape, 1e5)));
  const timed = (method) => timeCall(() => sample(tree, { k: 200, method }));
  const [medoids, balanced] = [await timed("medoids"), await timed("balanced")];
  return {
    name: `balanced over medoids, ${shape} 100000, k = 200`,
    value: balanced / medoids,
    unit: "x",
  };
}

export async function benchOptimisers() {
  const rows = [];
  for (const shape of ["yule", "taxonomy", "outbreak"])
    rows.push(await balancedBesideMedoids(shape));
  const [quotas, prices] = timeSideBySide(
    [
      (await inputs(1e6)).maxPd("-k", 960, "--group-by", "group", "--min-per-group", 2),
      (await inputs(1e5)).maxPd("--cost", "price", "--budget", 1e6),
    ],
    3,
  );
  return [
    ...rows,
    ...rowsOf("max-pd, yule 1000000, 2 from each of 480 groups", quotas),
    ...rowsOf("budget 1,000,000 in cents, yule 100000", prices),
    ...(await budgetBesideIqTree()),
  ];
}
