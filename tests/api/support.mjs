import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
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

/** What a command that must succeed prints. */
export function output(args, input) {
  const { status, stdout, stderr } = cli(args, input);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const linesOf = (text) => text.split("\n").slice(0, -1);

/** A refusal is one line on standard error, and no result. */
export function assertRefusal(args, message, { status = 1, input } = {}) {
  const ran = cli(args, input);
  assert.deepEqual([ran.status, ran.stdout], [status, ""], `${args.join(" ")}\n${ran.stderr}`);
  assert.match(ran.stderr, /^error: [^\n]+\n$/);
  assert.match(ran.stderr, message);
}

/** For `assert.throws` and `assert.rejects`. */
export const refused = (message) => ({ name: "InputError", message });

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** Runs `serve` on a free port until the test ends. Gives the address that it is bound to. */
export async function startServer(t, program) {
  const server = spawn(process.execPath, [program, "serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) return new URL(/http\S+/.exec(line)[0]);
  assert.fail("The server ended without an address.");
}
