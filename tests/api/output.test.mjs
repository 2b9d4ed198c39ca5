// What the command line writes is whole, or the command fails.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as api from "../../lib/api/index.js";
import { assertRefusal, cli, fromRoot, scratch, scratchFile } from "./support.mjs";

const program = fromRoot("lib/cli/main.js");
const starOf = (tips) => `(${Array.from({ length: tips }, (_, tip) => `tip${tip}:1`)});`;
const small = scratchFile("small.nwk", "((A:1,B:2):1,(C:1,D:3):1);");
const sample = ["sample", small, "-k", "2", "--seed", "1"];

/** Runs `script` in a shell, where "$@" is the command. */
const inShell = (script, args) =>
  spawnSync("sh", ["-c", script, "sh", process.execPath, program, ...args], {
    cwd: scratch,
    encoding: "utf8",
  });

function folder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

test("every command fails where its output is cut short", () => {
  const tips = Array.from({ length: 300 }, (_, tip) => `tip${tip}:${1 + tip / 7}`);
  const tree = scratchFile("wide.nwk", `(${tips});`);
  for (const command of [
    ["info", tree, "--names"],
    ["sample", tree, "-k", "250"],
    ["sample", tree, "-k", "9", "--draws", "30"],
    ["sample", tree, "-k", "250", "--json"],
    ["probabilities", tree, "-k", "9"],
    ["curve", tree, "--json"],
    ["gram", tree],
    ["pca", tree],
    ["help", "sample"],
  ]) {
    const { status, stderr } = inShell('ulimit -f 1; exec "$@" > cut.txt', command);
    assert.equal(status, 1, `${command}\n${stderr}`);
    assert.match(stderr, /error: standard output is cut short: file too large\n$/);
  }
});

test("a reader that has enough is no failure, and a slow one gets all", () => {
  const names = ["info", scratchFile("star.nwk", starOf(40_000)), "--names"];
  const early = inShell('{ "$@"; echo "status $?" >&2; } | head -1', names);
  assert.deepEqual([early.stdout, early.stderr], ["tip0\n", "status 0\n"]);
  assert.equal(Number(inShell('"$@" 2>&1 | { sleep 0.5; wc -l; }', names).stdout), 40_000);
});

test("a file that does not fit leaves nothing behind", () => {
  const out = folder("full");
  const tree = scratchFile("many.nwk", starOf(500));
  const ran = inShell('ulimit -f 2; exec "$@"', ["sample", tree, "-k", "2", "--out-dir", out]);
  assert.deepEqual([ran.status, readdirSync(out)], [1, []]);
});

test("Ctrl-C leaves no drafts", async () => {
  const out = folder("interrupted");
  // Nobody reads this pipe, so the command waits there with its first draft written.
  const pipe = join(scratch, "pipe");
  assert.equal(spawnSync("mkfifo", [pipe]).status, 0);
  const outputs = ["--out-list", join(out, "picks.txt"), "--out-settings", pipe];
  const child = spawn(process.execPath, [program, ...sample, ...outputs]);
  const ended = once(child, "exit");
  while (readdirSync(out).length === 0 && child.exitCode === null) await setTimeout(10);
  assert.match(readdirSync(out).join(), /\.part$/);
  child.kill("SIGINT");
  assert.deepEqual([await ended, readdirSync(out)], [[null, "SIGINT"], []]);
});

test("two outputs may not meet, by any way", () => {
  const out = folder("real");
  symlinkSync("real", join(scratch, "linked"));
  symlinkSync("real/picks", join(scratch, "dangling"));
  symlinkSync("loop", join(scratch, "loop"));
  const first = [...sample, "--out-list", join(out, "picks")];
  for (const other of ["linked/picks", "dangling"]) {
    assertRefusal([...first, "--out-newick", join(scratch, other)], /named for two outputs/);
  }
  assertRefusal([...first, "--out-newick", join(scratch, "loop")], /leads back to itself/);
  assert.deepEqual(readdirSync(out), []);
  assert.match(inShell('"$@" > real/picks', first).stderr, /named for two outputs/);

  symlinkSync("real/new", join(scratch, "to-new"));
  const { stdout } = cli([...sample, "--out-list", join(scratch, "to-new")]);
  assert.equal(readFileSync(join(out, "new"), "utf8"), stdout);
});

test("a folder gets a very large tree's whole-tree files only on request", () => {
  const out = join(scratch, "large");
  const tree = scratchFile("large.nwk", starOf(100_001));
  const nearest = join(scratch, "nearest.tsv");
  const asked = ["--method", "uniform", "--out-dir", out, "--out-nearest", nearest];
  const { stderr } = cli(["sample", tree, "-k", "2", ...asked]);
  assert.match(
    stderr,
    /100,001 tips, files on the whole tree are left out. To have them, add --out-figtree/,
  );
  assert.doesNotMatch(stderr, /--out-nearest/);
  const there = ["picks.nwk", "coloured.figtree.nex"].map((name) => existsSync(join(out, name)));
  assert.deepEqual([...there, existsSync(nearest)], [true, false, true]);
});

test("the iTOL file has a separator that no name holds, and tells what it cannot say", async () => {
  const itolOf = async (newick) => {
    const tree = await api.readTree(newick);
    const settings = { k: tree.tips, method: "uniform" };
    const run = { tree, settings, result: api.pick(tree, settings) };
    const { bytes, notices } = await api.exportFile("itol", run);
    return { text: new TextDecoder().decode(bytes), notices: notices.join("\n") };
  };
  const tabbed = await itolOf("('a\tb':1,'c d':1);");
  assert.match(tabbed.text, /^SEPARATOR COMMA\nDATASET_LABEL,phylodpp picks\n/m);
  assert.deepEqual([tabbed.text.split("DATA\n")[1], tabbed.notices], ["a\tb,1\nc d,1\n", ""]);
  const marked = await itolOf("('#a':1,b|c:1,d:1,d:1);");
  assert.equal(marked.text.split("DATA\n")[1], "b|c\t1\nd#3\t1\nd#4\t1\n");
  assert.match(
    marked.notices,
    /"#a"\): left out.*\n.*"b\|c"\): may get no dot.*\n.*"d#4"\): numbered/,
  );
});

test("the list reads back, whatever the names", async () => {
  for (const name of ["names.nwk", "space.nwk"]) {
    const tree = await api.readTree(readFileSync(fromRoot(`tests/data/reported/${name}`)));
    const settings = { k: tree.tips, method: "uniform" };
    const result = api.pick(tree, settings);
    const { bytes } = await api.exportFile("list", { tree, settings, result });
    const { tips } = api.matchNames(tree, await api.readTipList(bytes, tree));
    assert.deepEqual(tips, result.draws[0].indices);
  }
});
