#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { addAnalysisCommands } from "./analysis.js";
import { addCurveCommand } from "./curve.js";
import { addInfoCommand } from "./info.js";
import { addLearningCommands } from "./learning.js";
import { addSampleCommand } from "./sample.js";
import { addServeCommand } from "./serve.js";

const { version }: { version: string } = createRequire(import.meta.url)("../../package.json");

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

const examples = `
Examples:
  phylodpp sample tree.nwk -k 50    print the names of 50 diverse tips
  phylodpp serve                    do the same in a browser
  phylodpp help sample              every option of one command`;

const program = new Command("phylodpp")
  .description("Pick k diverse tips from a phylogenetic tree.")
  .version(version)
  .addHelpText("after", examples)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
addSampleCommand(program);
addAnalysisCommands(program);
addCurveCommand(program);
addInfoCommand(program);
addLearningCommands(program);
addServeCommand(program);

// Not awaited: the chunks that a command loads wait for this module to finish.
program.parseAsync().catch((error: unknown) => {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
});
