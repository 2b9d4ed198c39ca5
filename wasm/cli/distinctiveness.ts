import type { Command } from "commander";
import { treeCommand } from "./input.js";
import { print, printJson, printNotices } from "./output.js";
import { addRequestOptions } from "./request-flags.js";
import { loadInputs, type RequestOptions } from "./request-options.js";

const examples = `
Examples:
  phylodpp distinctiveness tree.nwk
  phylodpp distinctiveness tree.nwk --metadata tips.csv --risk status`;

async function run(path: string, options: RequestOptions): Promise<void> {
  const { tree, settings, metadata } = await loadInputs(path, options);
  const { distinctiveness } = await import("../api/sampling/distinctiveness.js");
  const { lengths, notices, ...scores } = distinctiveness(tree, { ...settings, metadata });
  printNotices(notices);
  if (options.json) {
    const { distinctNames } = await import("../api/formats/names.js");
    return printJson({ tips: distinctNames(tree), ...scores, lengths, notices });
  }
  const { tipTable } = await import("../api/exports/tables.js");
  print(tipTable(tree, scores));
}

export function addDistinctivenessCommand(program: Command): void {
  const command = treeCommand(program, "distinctiveness")
    .description("each tip's share of the tree's history and, with risks, its EDGE scores")
    .option("--json", "print JSON");
  addRequestOptions(command, "lengths", "filters", "columns", "risk")
    .addHelpText("after", examples)
    .action(run);
}
