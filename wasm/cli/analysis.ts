// The commands that tell about a set, or about the law that draws come from.
import type { Command } from "commander";
import { readTipList } from "../api/formats/names.js";
import { diagnose } from "../api/sampling/chain.js";
import { chances, cladeCounts, logProbability } from "../api/sampling/chances.js";
import { indicesOf, score } from "../api/sampling/score.js";
import { type Tree, tipNames } from "../api/tree.js";
import { readInput, treeCommand } from "./input.js";
import { printJson, printLines, printNotices, showProgress } from "./output.js";
import * as request from "./request-options.js";

type Options = request.RequestOptions & { tips?: string; clades?: boolean };

function printFields(fields: object): void {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  printLines(given.map(([name, value]) => `${name}\t${value ?? "none"}`));
}

function loadSet(tree: Tree, path: string): Promise<Int32Array> {
  return readInput(path, async (bytes) => indicesOf(tree, await readTipList(bytes)));
}

async function runScore(path: string, options: Options & { tips: string }): Promise<void> {
  const { tree, settings, metadata } = await request.loadInputs(path, options);
  const result = score(tree, await loadSet(tree, options.tips), { ...settings, metadata });
  const { tips, indices: _, notices, ...scores } = result;
  printNotices(notices);
  if (options.json) printJson(result);
  else printFields({ tips: tips.length, ...scores });
}

async function runProbabilities(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await request.loadInputs(path, options);
  if (options.tips !== undefined) {
    const log = logProbability(tree, await loadSet(tree, options.tips), { ...settings, metadata });
    printNotices(tree.notices);
    return (options.json ? printJson : printFields)({
      probability: Math.exp(log),
      logProbability: log,
    });
  }
  const result = chances(tree, { ...settings, metadata }, showProgress);
  const { probabilities } = result;
  printNotices(result.notices);
  process.stderr.write(`kernel ${result.kernel}\n`);
  const clades = options.clades ? cladeCounts(tree, probabilities) : undefined;
  if (options.json) return printJson({ ...result, k: settings.k, tips: tipNames(tree), clades });
  const { cladeTable, tipTable } = await import("../api/exports/tables.js");
  process.stdout.write(
    clades ? await cladeTable(clades) : tipTable(tree, { probability: probabilities }),
  );
}

async function runDiagnose(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await request.loadInputs(path, options);
  const { notices, ...found } = diagnose(tree, { ...settings, metadata }, showProgress);
  printNotices(notices);
  if (options.json) printJson({ ...found, notices });
  else printFields(found);
}

export function addAnalysisCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    request.addKernelOption(
      treeCommand(program, name).description(description).option("--json", "print JSON"),
    );

  const scoring = add("score", "score a set of tips that you already have");
  request
    .addExclusionOptions(scoring.requiredOption("--tips <file>", "the set, one name a line"))
    .action(runScore);

  const chancing = request
    .addSizeOption(add("probabilities", "each tip's exact chance of being in a k-DPP draw"))
    .option("--clades", "each labelled clade's expected number of picks instead")
    .option("--tips <file>", "the chance of drawing exactly this set instead");
  request.addTipOptions(chancing).action(runProbabilities);

  const diagnosing = add("diagnose", "run several chains, and tell whether they have mixed");
  request.addChainOptions(request.addSizeOption(diagnosing));
  request.addGroupOptions(request.addTipOptions(diagnosing)).action(runDiagnose);
}
