// Running other programs from the build and test scripts.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** @type {(message: string) => never} */
export const stop = (message) => {
  console.error(message);
  process.exit(1);
};

/**
 * @param {string[]} names alternatives, in order of preference
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Runs a program in the project's root, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {void}
 */
export function run(program, args, env = process.env) {
  const { status, error } = spawnSync(program, args, { cwd: projectRoot, env, stdio: "inherit" });
  if (error) stop(`Could not run ${program}: ${error.message}`);
  if (status !== 0) stop(`Failed: ${[program, ...args.slice(0, 4)].join(" ")}`);
}

/**
 * @param {string} program a command that one of the npm packages provides
 * @param {string[]} args
 * @returns {void}
 */
export function runPackaged(program, args) {
  run(join(projectRoot, "node_modules", ".bin", program), args);
}
