// Files from public bug reports, through the command line. cases.json holds the right results.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fromRoot, linesOf, scratch } from "./support.mjs";

// A copy, since one case writes a file.
const folder = join(scratch, "reported");
cpSync(fromRoot("tests/data/reported"), folder, { recursive: true });
const textOf = (name) => readFileSync(join(folder, name), "utf8");

const run = (args) =>
  spawnSync(process.execPath, [fromRoot("lib/cli/main.js"), ...args], {
    cwd: folder,
    encoding: "utf8",
  });

/** Cases that may be refused, and are. The others must be read. */
const refusedCases = ["one_odd_quote", "quote_swallows", "windows_1252"];

/** For the cases that give no result of their own. */
const results = {
  placed: { stdout_contains: ["tips\t4", "total length\t7"] },
  taxonium: { stdout_contains: ["tips\t2", "total length\t3"] },
  rich_network: { stdout_contains: ["tips\t3", "total length\t5.5"] },
  download: { same_stdout_as: ["sample", "four.nwk", "-k", "2", "--seed", "1"] },
};

const checks = {
  stdout_lines: (stdout, lines) => assert.deepEqual(linesOf(stdout), lines),
  stdout_contains: (stdout, parts) => {
    for (const part of parts) {
      const whole = part.endsWith("\t") ? part : `${part}\n`;
      assert.ok(stdout.includes(whole), `${part} is not in\n${stdout}`);
    }
  },
  same_stdout_as: (stdout, command) => {
    const other = run(command);
    assert.equal(other.status, 0, other.stderr);
    assert.equal(stdout, other.stdout);
  },
  fasta_records: (_stdout, count, { command }) =>
    assert.equal(textOf(command.at(-1)).match(/^>/gm).length, count),
};

for (const given of JSON.parse(textOf("cases.json"))) {
  test(given.id, () => {
    const each = { ...given, ...results[given.id] };
    const { status, stdout, stderr } = run(each.command);
    if (status !== 0 && refusedCases.includes(each.id)) {
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, new RegExp(each.refusal.replace("(?i)", ""), "i"));
      return;
    }
    assert.equal(status, 0, stderr);
    const kinds = Object.keys(checks).filter((kind) => kind in each);
    assert.notEqual(kinds.length, 0);
    for (const kind of kinds) checks[kind](stdout, each[kind], each);
  });
}
