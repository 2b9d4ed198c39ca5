// The command line's flags for a request, made from the core's table of options.
import { type Command, Option } from "commander";
import { methodTable, type OptionInfo, optionTable } from "../api/sampling/types.js";
import { parseNumber } from "./numbers.js";
import {
  onePattern,
  parseChoiceCondition,
  parseCondition,
  parseQuota,
  repeatable,
} from "./option-values.js";

const headings: Record<string, string> = {
  filters: "Who takes part:",
  columns: "Columns:",
  keep: "Keep, exclude, weigh and prefer:",
  exclude: "Keep, exclude, weigh and prefer:",
  weights: "Keep, exclude, weigh and prefer:",
  preference: "Keep, exclude, weigh and prefer:",
  groups: "Groups:",
  conservation: "Budgets and risk:",
};

/** Each use of these flags gives one item, so they are singular. */
const singular: Partial<Record<OptionInfo["name"], string>> = {
  groupClades: "groupClade",
  quotas: "quota",
};

/** The name under which commander reports the option's value. */
export const attributeOf = ({ name }: OptionInfo): string => singular[name] ?? name;

function helpOf({ name, kind, help, choices, methods, usual }: OptionInfo): string {
  const isFew = methods !== undefined && methods.length <= 3;
  const words = choices && kind === "word" && name !== "method" ? `${choices.join(", ")}: ` : "";
  const fallback = usual === undefined ? "" : ` (default: ${usual})`;
  return `${isFew ? `${methods.join(", ")}: ` : ""}${words}${help}${fallback}`;
}

function flagsOf(option: OptionInfo): Option[] {
  const words = attributeOf(option).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const flag = words.length === 1 ? `-${words}` : `--${words}`;
  const help = helpOf(option);
  const taking = `${flag} <${option.takes}>`;
  const many = <Item>(flags: string, text: string, parse: (text: string) => Item): Option =>
    new Option(flags, `${text} (repeatable)`).argParser(repeatable(parse));
  switch (option.kind) {
    case "flag":
      return [new Option(flag, help)];
    case "number":
      return [new Option(taking, help).argParser(parseNumber)];
    case "word":
    case "shares":
      return [new Option(taking, help)];
    case "words":
      return [new Option(`${flag} <${option.takes}...>`, help)];
    case "conditions":
      return [many(taking, help, parseCondition)];
    case "clades":
      return [many(taking, help, String)];
    case "quotas":
      return [new Option(taking, `${help} (repeatable)`).argParser(parseQuota)];
    case "tips":
      return [
        many(taking, `${help}, one name a line`, String),
        new Option(`${flag}-pattern <regex>`, "...those whose names match").argParser(onePattern),
        many(`${flag}-where <test>`, "...those that pass a test", parseChoiceCondition),
        many(`${flag}-clade <label>`, "...this clade", String),
      ];
  }
}

/** `--group-by country tree.nwk` would take the tree for a second column. */
function leaveTreeToCommand(command: Command): void {
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (args): ReturnType<typeof parse> => {
    const parsed = parse(args);
    const columns: string[] = command.getOptionValue("groupBy") ?? [];
    // The parent has taken the command's name, and the tree too if that came before any option.
    const hasTree = (command.parent?.args.length ?? 0) - args.length + parsed.operands.length > 1;
    if (!hasTree && columns.length > 1) parsed.operands.push(columns.pop() as string);
    return parsed;
  };
}

/** Adds the options that are named, singly or by their section in the table. */
export function addRequestOptions(command: Command, ...names: string[]): Command {
  for (const option of optionTable) {
    if (!names.includes(option.section) && !names.includes(option.name)) continue;
    command.optionsGroup(headings[option.section] ?? "Options:");
    if (option.name === "dateColumn")
      command.option("--metadata <file>", "a table with a row for each tip");
    for (const flag of flagsOf(option)) command.addOption(flag);
    if (option.name === "groupBy") leaveTreeToCommand(command);
  }
  return command.optionsGroup("Options:");
}

export const methodsHelp = [
  "\nMethods:",
  ...methodTable.map(({ name, help }) => `  ${name.padEnd(14)}${help}`),
].join("\n");
