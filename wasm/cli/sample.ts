import type { Command } from "commander";
import { pick, sample } from "../api/sampling/sample.js";
import type { Picks, SampleResult } from "../api/sampling/types.js";
import { addExportOptions, type ExportOptions, planExports, writeExports } from "./exports.js";
import { treeCommand } from "./input.js";
import { printJson, printLines, printNotices, showProgress } from "./output.js";
import * as request from "./request-options.js";

const examples = `
Examples:
  phylodpp sample tree.nwk -k 50                      a diverse random sample
  phylodpp sample tree.nwk -k 50 --method max-pd      the most diverse set
  phylodpp sample tree.nwk -k 50 --method medoids     the most representative set
  phylodpp sample tree.nwk -k 50 --keep mine.txt --out-dir picks
  phylodpp sample tree.nwk -k 50 --metadata tips.csv --group-by country --min-per-group 1`;

function summaryOf(result: SampleResult<Picks>): string {
  const { method, kernel, k, seed, steps, strength = 1, optimality } = result;
  const details = [`method ${method}`, `kernel ${kernel}`, `k ${k}`];
  if (steps !== undefined) details.push(`steps ${steps}`);
  if (strength !== 1) details.push(`strength ${strength}`);
  if (optimality) details.push(optimality.exact ? "proven best" : `bound ${optimality.bound}`);
  return [...details, `seed ${seed}`].join(", ");
}

async function run(path: string, options: request.RequestOptions & ExportOptions): Promise<void> {
  const inputs = await request.loadInputs(path, options);
  const { tree, settings, metadata } = inputs;
  planExports(options, inputs);
  const result = (options.json ? sample : pick)(tree, { ...settings, metadata }, showProgress);
  printNotices(result.notices);
  await writeExports(options, { ...inputs, result });
  process.stderr.write(`${summaryOf(result)}\n`);
  if (options.json) return printJson(result);
  if (result.draws.length === 1) return printLines((result.draws[0] as Picks).tips);
  const { drawsTable } = await import("../api/exports/tables.js");
  process.stdout.write(drawsTable(tree, result.draws));
}

export function addSampleCommand(program: Command): void {
  const command = treeCommand(program, "sample")
    .description("pick k tips, and print their names in file order")
    .option("--json", "print JSON, with each draw's scores");
  for (const addOptions of [
    request.addSizeOption,
    request.addMethodOptions,
    request.addKernelOption,
    request.addChainOptions,
    request.addTipOptions,
    request.addGroupOptions,
    addExportOptions,
  ]) {
    addOptions(command);
  }
  command.addHelpText("after", examples).action(run);
}
