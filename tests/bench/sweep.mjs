// Every feature on every shape and size, through the API and the command line.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot, scratch } from "../api/support.mjs";
import { features } from "./features.mjs";
import { inputMakers } from "./inputs.mjs";
import { median, phylodpp, printRow, rounded, runProcess, treeFile } from "./measure.mjs";
import { shapes as simulatedShapes } from "./shapes.mjs";

const usualSizes = [100, 1e4, 1e5, 1e6];
const lifeTips = 799_214;
const seconds = 30;

/** Writes the files that a command names, once, and returns their folder. */
async function folderFor(command, shape, tips) {
  const folder = join(scratch, `${shape}-${tips}`);
  mkdirSync(folder, { recursive: true });
  const kinds = ["newick", ...command.match(/(?<=@)\w+/g)];
  const missing = kinds.filter((kind) => !existsSync(join(folder, kind)));
  const makers = missing.length > 0 && (await inputMakers(treeFile(shape, tips)));
  for (const kind of missing) writeFileSync(join(folder, kind), await makers[kind]());
  return folder;
}

async function measure({ name, command }, shape, tips) {
  const folder = await folderFor(command, shape, tips);
  const k = Math.min(tips / 10, 1000);
  const fill = (word) => (word === "K" ? k : word.replace(/^@/, `${folder}/`));
  const runs = [];
  for (let spent = 0; runs.length < 3 && spent < 500; spent += runs.at(-1).time) {
    runs.push(runProcess(phylodpp(...command.trim().split(" ").map(fill)), { seconds }));
  }
  const timer = [process.execPath, fromRoot("tests/bench/time-call.mjs"), name, folder, k];
  return {
    call: Number(runProcess(timer, { seconds: 2 * seconds, stdout: "pipe" }).output),
    command: median(runs.map(({ time }) => time)),
    memory: median(runs.map(({ memory }) => memory)),
  };
}

async function sweepSizes(feature, shape, isWanted) {
  const { name, sizes = usualSizes, largest = 1e6 } = feature;
  const results = new Map();
  for (const tips of shape === "life" ? [lifeTips] : sizes) {
    const label = `${name}, ${shape} ${tips}`;
    if (tips > largest || !isWanted(label)) continue;
    try {
      const now = await measure(feature, shape, tips);
      results.set(tips, now);
      const tenth = results.get(tips / 10);
      const growth = tenth ? [now.call / tenth.call, now.memory / tenth.memory] : [];
      printRow(label, [...Object.values(now), ...growth].map(rounded));
    } catch (error) {
      printRow(label, [`failed: ${error.message}`]);
      process.exitCode = 1;
    }
  }
}

export async function benchFeatures(isWanted) {
  printRow("feature, tree", ["API ms", "command ms", "peak MB", "x10: time", "x10: MB"]);
  for (const feature of features) {
    for (const shape of feature.shapes ?? [...simulatedShapes, "life"]) {
      await sweepSizes(feature, shape, isWanted);
    }
  }
}
