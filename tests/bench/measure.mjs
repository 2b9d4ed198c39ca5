// Clocks for the benchmarks. Every time is a median, in milliseconds.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { fromRoot, scratch, scratchFile } from "../api/support.mjs";
import { makeTree } from "./shapes.mjs";

export const median = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** Fresh trees at each run, so that nothing is tuned to them. BENCH_SEED repeats a run. */
export const seed = Number(process.env.BENCH_SEED ?? Math.floor(Math.random() * 1e6));

const treeFiles = new Map([["life", fromRoot("web/src/examples/ncbi-life.nwk.gz")]]);

export function treeFile(shape, tips) {
  const name = shape === "life" ? shape : `${shape}-${tips}.nwk`;
  if (!treeFiles.has(name)) treeFiles.set(name, scratchFile(name, makeTree(shape, tips, seed)));
  return treeFiles.get(name);
}

/** Runs `work` up to `runs` times, and stops early once `budget` milliseconds have gone. */
export async function timeCall(work, { runs = 5, budget = Number.POSITIVE_INFINITY } = {}) {
  const times = [];
  for (const first = performance.now(); times.length < runs; ) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
    if (performance.now() - first > budget) break;
  }
  return median(times);
}

// Node reads that file of certificates at every start, which has nothing to do with this program.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
const gnuTime = process.platform === "linux" && findProgram(["time"]);

export const phylodpp = (...args) => [process.execPath, fromRoot("lib/cli/main.js"), ...args];

/** One whole process. Its peak memory, in MB, takes GNU time. */
export function runProcess(command, { seconds = 600, stdout = "ignore" } = {}) {
  const report = join(scratch, "peak");
  const limited = gnuTime ? [gnuTime, "-f%M", `-o${report}`, "timeout", seconds] : [];
  const [program, ...args] = [...limited, ...command].map(String);
  const options = { env, cwd: scratch, encoding: "utf8", stdio: ["ignore", stdout, "pipe"] };
  const start = performance.now();
  const ran = spawnSync(program, args, { ...options, maxBuffer: 2 ** 30 });
  const time = performance.now() - start;
  if (ran.status !== 0) {
    throw new Error(
      ran.status === 124 ? `over ${seconds} s` : ran.stderr?.trim().split("\n").pop(),
    );
  }
  const memory = gnuTime ? readFileSync(report, "utf8") * 1.024e-3 : Number.NaN;
  return { time, memory, output: ran.stdout };
}

/** Takes the commands in turn, so that a change in the machine's load falls on all alike. */
export function timeSideBySide(commands, rounds = 7) {
  const runs = Array.from({ length: rounds }, () => commands.map((each) => runProcess(each)));
  return commands.map((_, place) => ({
    time: median(runs.map((round) => round[place].time)),
    memory: median(runs.map((round) => round[place].memory)),
  }));
}

export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

export function printRow(label, cells) {
  console.log(label.padEnd(46) + cells.map((cell) => cell.padStart(12)).join(""));
}
