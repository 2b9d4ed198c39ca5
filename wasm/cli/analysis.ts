// The commands that tell about a set, or about the law that draws come from.
import { type Command, Option } from "commander";
import { InputError } from "../api/errors.js";
import { readTipList } from "../api/formats/tip-list.js";
import { counted } from "../api/formats/wording.js";
import { diagnose } from "../api/sampling/chain.js";
import { chances, cladeCounts, setChance } from "../api/sampling/chances.js";
import { indicesOf, score } from "../api/sampling/score.js";
import { type Tree, tipNames } from "../api/tree.js";
import { readInput, treeCommand } from "./input.js";
import { print, printJson, printLines, printNotices, showProgress } from "./output.js";
import { addRequestOptions } from "./request-flags.js";
import { loadInputs, type RequestOptions } from "./request-options.js";

type Options = RequestOptions & { tips?: string; clades?: boolean };

function printFields(fields: object): void {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  printLines(given.map(([name, value]) => `${name}\t${value ?? "none"}`));
}

function loadSet(tree: Tree, path: string): Promise<Int32Array> {
  return readInput(path, async (bytes) => {
    const names = await readTipList(bytes, tree);
    if (names.length === 0) throw new InputError("The file holds no names.");
    return indicesOf(tree, names);
  });
}

async function runScore(path: string, options: Options & { tips: string }): Promise<void> {
  const { tree, settings, metadata } = await loadInputs(path, options);
  if (settings.exclude && !settings.ignoreExcluded) {
    throw new InputError("Excluded tips change a score only with --ignore-excluded.");
  }
  const result = score(tree, await loadSet(tree, options.tips), { ...settings, metadata });
  const { tips, indices: _, notices, ...scores } = result;
  printNotices(notices);
  if (options.json) printJson(result);
  else printFields({ tips: tips.length, ...scores });
}

async function runProbabilities(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await loadInputs(path, options);
  if (options.tips !== undefined) {
    const set = await loadSet(tree, options.tips);
    if ((settings.k ?? set.length) !== set.length) {
      const size = counted(set.length, "tip");
      throw new InputError(`k is ${settings.k}, but ${options.tips} names ${size}. Leave k out.`);
    }
    const { notices, ...chance } = setChance(tree, set, { ...settings, metadata });
    printNotices(notices);
    return options.json ? printJson({ ...chance, notices }) : printFields(chance);
  }
  const result = chances(tree, { ...settings, metadata }, showProgress);
  const { probabilities } = result;
  const clades = options.clades ? cladeCounts(tree, probabilities) : undefined;
  if (clades?.length === 0) throw new InputError("The tree has no labelled clades.");
  printNotices(result.notices);
  const law = result.method === "spread" ? "method spread" : `kernel ${result.kernel}`;
  process.stderr.write(`${law}, lengths ${result.lengths}\n`);
  if (options.json) return printJson({ ...result, k: settings.k, tips: tipNames(tree), clades });
  const { cladeTable, tipTable } = await import("../api/exports/tables.js");
  print(clades ? await cladeTable(clades) : tipTable(tree, { probability: probabilities }));
}

async function runDiagnose(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await loadInputs(path, options);
  const { notices, ...found } = diagnose(tree, { ...settings, metadata }, showProgress);
  printNotices(notices);
  if (options.json) printJson({ ...found, notices });
  else {
    const { verdictText: _, stuckTips, ...fields } = found;
    printFields({ ...fields, stuckTips: stuckTips.length });
  }
}

export function addAnalysisCommands(program: Command): void {
  const add = (name: string, description: string, example: string): Command =>
    treeCommand(program, name)
      .description(description)
      .option("--json", "print JSON")
      .addHelpText("after", `\nExample:\n  phylodpp ${name} tree.nwk ${example}`);
  const ofScores = ["measure", "filters", "columns", "exclude"];
  const ofLaw = [...ofScores, "size", "keep", "weights"];

  const scoring = add("score", "score a set of tips that you already have", "--tips mine.txt");
  scoring.requiredOption("--tips <file>", "the set, one name a line");
  addRequestOptions(scoring, ...ofScores).action(runScore);

  const chancing = add("probabilities", "each tip's exact chance of being drawn", "-k 50")
    .option("--method <name>", "spread, or exact for the paper's k-DPP (default: spread)")
    .option("--clades", "each labelled clade's expected number of picks instead")
    .addOption(
      new Option("--tips <file>", "the chance of drawing exactly this set instead").conflicts(
        "clades",
      ),
    );
  addRequestOptions(chancing, ...ofLaw).action(runProbabilities);

  const diagnosing = add(
    "diagnose",
    "run several chains, and tell whether they have mixed",
    "-k 50 --strength 4",
  ).option("--method <name>", "spread or chain (default: the one that sample would run)");
  addRequestOptions(diagnosing, ...ofLaw, "chance", "groups").action(runDiagnose);
}
