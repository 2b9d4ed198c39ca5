// Runs the README's and docs/jobs.md's `console` blocks, and holds them to the output that they show.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fromRoot, scratch } from "./support.mjs";

const [jobs, readme] = ["docs/jobs.md", "README.md"].map((page) =>
  fs.readFileSync(fromRoot(page), "utf8"),
);
const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    ([, block]) => block,
  );

const root = fs.mkdtempSync(join(scratch, "jobs-"));
fs.mkdirSync(join(root, "bin"));
for (const [name, target] of Object.entries({
  web: "web",
  data: "data",
  "bin/phylodpp": "lib/cli/main.js",
})) {
  fs.symlinkSync(fromRoot(target), join(root, name));
}
const env = {
  ...process.env,
  LC_ALL: "C.UTF-8",
  PATH: join(root, "bin") + delimiter + process.env.PATH,
};

function printed(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${args.at(-1)}\n${stderr}`);
  // wc and uniq pad their counts differently on each system.
  return stdout.replace(/^ +/gm, "");
}

function checkSessions(text, cwd) {
  const steps = blocksOf(text, "console").flatMap((block) => block.split(/^\$ /m).slice(1));
  assert.ok(steps.length > 0);
  for (const step of steps) {
    const [, command, expected] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(step);
    assert.equal(printed(cwd, "bash", "-c", command.replace(/^npx /, "")), expected, command);
  }
}

printed(root, "bash", "-c", blocksOf(jobs, "sh")[0]);
const folder = join(root, "try");

test("the README's example prints what it shows", () => checkSessions(readme, root));
test("the worked jobs print what they show", () => checkSessions(jobs, folder));

for (const [language, program, flag, probe] of [
  ["python", "python3", "-c", ""],
  ["r", "Rscript", "-e", "library(jsonlite)"],
]) {
  const skip = spawnSync(program, [flag, probe]).status !== 0 && `${program} is not installed`;
  test(`names survive the trip to ${program}`, { skip }, () => {
    assert.equal(
      printed(folder, program, flag, blocksOf(jobs, language)[0]),
      blocksOf(jobs, "text")[0],
    );
  });
}
