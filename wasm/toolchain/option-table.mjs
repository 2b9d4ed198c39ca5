// Writes the core's table of methods and options as TypeScript: its data, and the type of a request.
// The command line's help and the page's controls then need no engine to be running.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectRoot } from "./shell.mjs";

/**
 * @typedef {{ name: string, kind: string, section: string, help: string, choices: string,
 *   needs: string, methods: number }} Row
 * @typedef {Omit<Row, "choices" | "methods" | "needs"> & { choices?: string[] }} Option
 */

/** @type {Record<string, string>} */
const typeOfKind = {
  number: "number",
  flag: "boolean",
  word: "string",
  words: "string | string[]",
  tips: "TipChoice",
  conditions: "Condition[]",
  clades: "(string | number)[]",
  quotas: "Record<string, Quota>",
  shares: "Record<string, number>",
};

/** @type {(option: Option) => string} */
function fieldOf({ name, kind, help, choices = [] }) {
  const words = choices.map((choice) => JSON.stringify(choice));
  const types = kind === "word" && words.length > 0 ? words : [...words, typeOfKind[kind]];
  return `  /** ${help} */\n  ${name}?: ${types.join(" | ")};`;
}

/** @returns {Promise<void>} */
export async function writeOptionTable() {
  const engine = await import(pathToFileURL(join(projectRoot, "lib/engine/engine.js")).href);
  /** @type {{ options: Row[], methods: { name: string }[] }} */
  const tables = (await engine.default()).describeOptions();
  const names = tables.methods.map(({ name }) => name);
  const options = tables.options.map((row) => {
    const takers = names.filter((_, place) => (row.methods >> place) & 1);
    return {
      ...row,
      choices: row.name === "method" ? names : row.choices ? row.choices.split(" ") : undefined,
      methods: takers.length < names.length ? takers : undefined,
      needs: row.needs || undefined,
    };
  });
  const fields = options.filter(({ section }) => section !== "workers").map(fieldOf);
  const kernels = options.find(({ name }) => name === "kernel")?.choices;
  const text = `// Generated from core/runs/options.cpp. Do not edit.
import type { Condition, MethodInfo, OptionInfo, Quota, TipChoice } from "../sampling/parts.js";

export const methods = ${JSON.stringify(names)} as const;
export const kernels = ${JSON.stringify(kernels)} as const;
export const methodTable: readonly MethodInfo[] = ${JSON.stringify(tables.methods, null, 2)};
export const optionTable: readonly OptionInfo[] = ${JSON.stringify(options, null, 2)};

/** Everything that decides a sample. Plain data, so that it can be saved. */
export interface SampleSettings {
${fields.join("\n")}
}
`;
  const folder = join(projectRoot, "wasm/api/generated");
  const file = join(folder, "options.ts");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}
