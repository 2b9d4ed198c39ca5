import type { Command } from "commander";
import { pick, sample } from "../api/sampling/sample.js";
import { summaryOf } from "../api/sampling/statements.js";
import { optionTable, type Picks } from "../api/sampling/types.js";
import { addExportOptions, type ExportOptions, planExports, writeExports } from "./exports.js";
import { treeCommand } from "./input.js";
import { print, printAside, printJson, printLines, printNotices, showProgress } from "./output.js";
import { addRequestOptions, methodsHelp } from "./request-flags.js";
import { loadInputs, type RequestOptions } from "./request-options.js";

const examples = `
Examples:
  phylodpp sample tree.nwk -k 50                      a random sample, spread over the tree
  phylodpp sample tree.nwk -k 50 --method balanced    diverse and representative at once
  phylodpp sample tree.nwk -k 50 --keep mine.txt --out-dir picks
  phylodpp sample tree.nwk --metadata tips.csv --min-date 2021-03 --group-by country month --max-per-group 2`;

async function run(path: string, options: RequestOptions & ExportOptions): Promise<void> {
  const inputs = await loadInputs(path, options);
  const { tree, settings, metadata } = inputs;
  planExports(options, inputs);
  const result = (options.json ? sample : pick)(tree, { ...settings, metadata }, showProgress);
  printNotices(result.notices);
  await writeExports(options, { ...inputs, result });
  printAside(`${summaryOf(result)}\n`);
  const seed = result.facts.usesSeed ? result.seed : settings.seed;
  if (options.json) return printJson({ ...result, seed });
  if (result.draws.length === 1) return printLines((result.draws[0] as Picks).tips);
  const { drawsTable } = await import("../api/exports/tables.js");
  print(drawsTable(tree, result.draws));
}

export function addSampleCommand(program: Command): void {
  const command = treeCommand(program, "sample")
    .description("pick k tips, and print their names in file order")
    .option("--json", "print JSON, with each draw's scores")
    .option("--settings <file>", "repeat a saved run; other options override it");
  const sections = optionTable.map(({ section }) => section).filter((name) => name !== "workers");
  addExportOptions(addRequestOptions(command, ...sections));
  command.addHelpText("after", `${methodsHelp}\n${examples}`).action(run);
}
