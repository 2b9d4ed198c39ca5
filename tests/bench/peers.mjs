// Side by side with the tools that do the same jobs. Each is left out unless it is installed.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gram, pick, readTree, tipKernel, tipNames } from "../../lib/api/index.js";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { scratchFile } from "../api/support.mjs";
import { phylodpp, runProcess, timeCall, timeSideBySide, treeFile } from "./measure.mjs";

const compared = (name, ours, peer, theirs, unit = "ms") => [
  { name, value: ours, unit },
  { name: `${name}, ${peer}`, value: theirs, unit },
  { name: `${name}, ${peer} over ours`, value: theirs / ours, unit: "x" },
];

function againstProcess(name, ours, peer, theirs) {
  return [
    ...compared(`${name}, whole process`, ours.time, peer, theirs.time),
    ...compared(`${name}, peak memory`, ours.memory, peer, theirs.memory, "MB"),
  ];
}

function againstIqTree(program) {
  return [1e4, 1e5, 1e6].flatMap((tips) => {
    const path = treeFile("yule", tips);
    const methods = ["spread", "exact", "max-pd"];
    const [theirs, ...ours] = timeSideBySide([
      [program, path, "-k", 1000, "report"],
      ...methods.map((method) => phylodpp("sample", path, "-k", 1000, "--method", method)),
    ]);
    return methods.flatMap((method, place) =>
      againstProcess(`${method}, yule ${tips}, k = 1000`, ours[place], "IQ-TREE", theirs),
    );
  });
}

function againstParnas(program) {
  const path = treeFile("yule", 3000);
  const [theirs, ours] = timeSideBySide(
    [[program, "-t", path, "-n", 50], phylodpp("sample", path, "-k", 50, "--method", "medoids")],
    3,
  );
  return againstProcess("medoids, yule 3000, k = 50", ours, "PARNAS", theirs);
}

/** Ten columns. 20 countries and the 24 months from 2021 make 480 groups. */
function outbreakTable(names) {
  const row = (name, tip) => {
    const mixed = Math.imul(tip + 1, 2654435761) >>> 0;
    const date = new Date(Date.UTC(2020, 0, 1 + (mixed % 1096))).toISOString().slice(0, 10);
    const country = Math.floor(20 * ((mixed >>> 12) / 2 ** 20) ** 2);
    const place = [`Region ${country % 6}`, `Country ${country}`, `Division ${mixed % 397}`];
    const sample = [
      `B.1.${tip >> 12}`,
      "Human",
      29000 + (mixed % 900),
      `Laboratory ${mixed % 211}`,
    ];
    return [name, `EPI_ISL_${1e6 + tip}`, date, ...place, ...sample].join("\t");
  };
  const header = "strain accession date region country division lineage host length lab";
  return `${[header.replaceAll(" ", "\t"), ...names.map(row)].join("\n")}\n`;
}

async function againstAugur(program, tips) {
  const path = treeFile("outbreak", tips);
  const names = tipNames(await readTree(readFileSync(path)));
  const table = scratchFile("outbreak.tsv", outbreakTable(names));
  const shared = [
    "--metadata",
    table,
    "--min-date",
    "2021-01-01",
    "--group-by",
    "country",
    "year",
    "month",
  ];
  const [ours] = timeSideBySide([phylodpp("sample", path, ...shared, "--max-per-group", 2)], 5);
  // Once, since it takes a minute.
  const theirs = runProcess([
    program,
    "filter",
    ...shared,
    "--sequences-per-group",
    2,
    "--output-strains",
    "strains.txt",
  ]);
  return againstProcess(`2 per country and month, ${tips} rows`, ours, "augur", theirs);
}

function againstNode() {
  const ours = phylodpp("sample", treeFile("yule", 1000), "-k", 50);
  const [bare, command] = timeSideBySide([[process.execPath, "-e", "0"], ours], 31);
  return [
    {
      name: "a command on 1000 tips, over a bare Node",
      value: command.time / bare.time,
      unit: "x",
    },
  ];
}

const dppyTimes = `
import sys, time, statistics, numpy
from dppy.finite_dpps import FiniteDPP
kernel = numpy.fromfile(sys.argv[1]).reshape(3000, 3000)
def timed(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
def first():
    global dpp
    dpp = FiniteDPP("likelihood", L=kernel)
    dpp.sample_exact_k_dpp(100)
print(statistics.median(timed(first) for _ in range(3)))
print(statistics.median(timed(lambda: dpp.sample_exact_k_dpp(100)) for _ in range(21)))`;

/** Neither side counts its start, and DPPy is handed the matrix. */
async function againstDppy() {
  const tree = await readTree(readFileSync(treeFile("yule", 3000)));
  const matrix = scratchFile("kernel.f64", gram(tipKernel(tree, "lengths")));
  const { output } = runProcess(["python3", "-c", dppyTimes, matrix], { stdout: "pipe" });
  const [theirFirst, theirLater] = output.split("\n").map(Number);
  const request = { k: 100, kernel: "lengths" };
  const first = await timeCall(() => pick(tree, request), { runs: 21 });
  const later = (await timeCall(() => pick(tree, { ...request, draws: 200 }))) / 200;
  return [
    ...compared("exact, yule 3000, k = 100, set-up and first draw", first, "DPPy", theirFirst),
    ...compared("exact, yule 3000, k = 100, a later draw", later, "DPPy", theirLater),
  ];
}

export async function benchPeers() {
  const iqTree = findProgram(["iqtree2"]);
  const parnas = findProgram(["parnas"]);
  const hasDppy = spawnSync("python3", ["-c", "import dppy"]).status === 0;
  const augur = findProgram(["augur"]);
  return [
    ...againstNode(),
    ...(augur ? [...(await againstAugur(augur, 1e5)), ...(await againstAugur(augur, 1e6))] : []),
    ...(iqTree ? againstIqTree(iqTree) : []),
    ...(parnas ? againstParnas(parnas) : []),
    ...(hasDppy ? await againstDppy() : []),
  ];
}
