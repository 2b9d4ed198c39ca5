#!/usr/bin/env node
import { Command } from "commander";
import { describeError } from "../api/errors.js";
import { version } from "../api/exports/run.js";
import { useLightEngine } from "../api/light-engine.js";
import { addAnalysisCommands } from "./analysis.js";
import { addCurveCommand } from "./curve.js";
import { addDistinctivenessCommand } from "./distinctiveness.js";
import { addInfoCommand } from "./info.js";
import { addLearningCommands } from "./learning.js";
import { print, printAside } from "./output.js";
import { addSampleCommand } from "./sample.js";
import { addServeCommand } from "./serve.js";
import { addTaxonomyCommand } from "./taxonomy.js";

const examples = `
Examples:
  phylodpp sample tree.nwk -k 50    print the names of 50 diverse tips
  phylodpp serve                    do the same in a browser
  phylodpp help sample              every option of one command`;

/** commander lets the last use of an option win, unless the option collects them. */
function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let uses = 0;
    command.on(`option:${option.name()}`, () => {
      uses += 1;
      const collects = typeof command.getOptionValue(option.attributeName()) === "object";
      if (uses > 1 && !collects)
        command.error(`error: ${option.long ?? option.short} is given twice`);
    });
  }
}

const program = new Command("phylodpp")
  .description("Pick k diverse tips from a phylogenetic tree.")
  .configureOutput({ writeOut: print, writeErr: printAside })
  .version(version)
  .addHelpText("after", examples)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
program.commandsGroup("Sampling:");
addSampleCommand(program);
addAnalysisCommands(program);
addCurveCommand(program);
addDistinctivenessCommand(program);
program.commandsGroup("Files and the page:");
addInfoCommand(program);
addTaxonomyCommand(program);
addServeCommand(program);
program.helpCommand(true);
for (const command of program.commands) command.hook("preAction", useLightEngine);
program.commandsGroup("Kernel methods:");
addLearningCommands(program);
for (const command of program.commands) refuseRepeats(command);

// Not awaited: the chunks that a command loads wait for this module to finish.
program.parseAsync().catch((error: unknown) => {
  printAside(`error: ${describeError(error)}\n`);
  process.exitCode = 1;
});
