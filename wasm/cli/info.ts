import type { Command } from "commander";
import { tipNames } from "../api/tree.js";
import { loadTree, type TreeOptions, treeCommand } from "./input.js";
import { printJson, printLines, printNotices } from "./output.js";

interface InfoOptions extends TreeOptions {
  names?: boolean;
  json?: boolean;
}

export function addInfoCommand(program: Command): void {
  treeCommand(program, "info")
    .description("count a tree's tips, nodes and length")
    .option("--names", "list the tips' names instead")
    .option("--json", "print JSON")
    .action(async (path: string, options: InfoOptions) => {
      const tree = await loadTree(path, options);
      printNotices(tree.notices);
      const names = options.names ? tipNames(tree) : undefined;
      if (options.json) return printJson({ ...tree, names });
      printLines(
        names ?? [
          `tips\t${tree.tips}`,
          `nodes\t${tree.nodes}`,
          `height\t${tree.height}`,
          `total length\t${tree.totalLength ?? "none"}`,
          `trees\t${tree.trees}`,
          `default lengths\t${tree.defaultLengths}`,
        ],
      );
    });
}
