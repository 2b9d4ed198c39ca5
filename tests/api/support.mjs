import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs the command line; `input` goes to its standard input. */
export function cli(args, input) {
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  return spawnSync(process.execPath, [fromRoot("lib/cli/main.js"), ...args], options);
}

export const scratch = mkdtempSync(join(tmpdir(), "phylodpp-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name, content) {
  const path = join(scratch, name);
  writeFileSync(path, content);
  return path;
}
