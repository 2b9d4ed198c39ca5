// The tarball, unpacked outside the checkout with only its declared dependencies beside it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fromRoot, scratch, scratchFile, startServer } from "./support.mjs";

function run(program, args, cwd = scratch) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

// npm 10 runs `prepare`, and so the whole build, even with --ignore-scripts.
const packing = ["pack", "--json", "--script-shell=true", `--pack-destination=${scratch}`];
const [{ filename, files }] = JSON.parse(
  run("npm", [...packing, "--ignore-scripts"], fromRoot("")),
);
const installed = join(scratch, "node_modules/phylodpp");
mkdirSync(installed, { recursive: true });
run("tar", ["-xzf", filename, "--strip-components=1", "-C", installed]);
const { bin, dependencies } = JSON.parse(readFileSync(join(installed, "package.json")));
for (const name of Object.keys(dependencies)) {
  const link = join(scratch, "node_modules", name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(fromRoot(`node_modules/${name}`), link);
}
const program = join(installed, bin.phylodpp);

test("the tarball holds the site and the manual, and no sources", () => {
  for (const path of [
    "LICENSE",
    "lib/cli/licences.md",
    "dist/index.html",
    "dist/phylodpp.html",
    "docs/api.md",
  ]) {
    assert.ok(existsSync(join(installed, path)), path);
  }
  const strays = files.filter(({ path }) => /^(core|wasm|web|tests|build)\/|\/\./.test(path));
  assert.deepEqual(strays, []);
});

test("its licences name what the page holds", () => {
  const licences = readFileSync(join(installed, "dist/licences.txt"), "utf8");
  const holders = ["Eigen", "NCBI Taxonomy", "zip.js", "Zstandard", "xz-embedded", "unbzip2"];
  for (const holder of holders) assert.ok(licences.includes(holder), holder);
});

test("its command line reads, samples and writes", () => {
  const tips = ["A", "B"].map((name) => `<clade><name>${name}</name></clade>`).join("");
  scratchFile("tree.xml", `<phyloxml><phylogeny><clade>${tips}</clade></phylogeny></phyloxml>`);
  scratchFile("tips.csv", "id,mass\nA,0\nB,1\n");
  const args = "sample tree.xml -k 1 --metadata tips.csv --weight mass --out-dir picks";
  assert.equal(run(program, args.split(" ")), "B\n");
});

test("it serves the page", async (t) => {
  const reply = await fetch(await startServer(t, program));
  assert.match(await reply.text(), /<title>phylodpp/);
});

test("it can be imported, and its types resolve", () => {
  scratchFile(
    "use.mts",
    `import { InputError, readTree, type SampleResult, sample } from "phylodpp";
    const tree = await readTree("(A:1,B:2,C:9);");
    const result: SampleResult = sample(tree, { k: 2, method: "max-pd" });
    console.log(result.draws[0].tips.join());
    try {
      // @ts-expect-error: there is no such method.
      sample(tree, { k: 2, method: "best" });
    } catch (error) {
      console.log(error instanceof InputError);
    }`,
  );
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  run(fromRoot("node_modules/.bin/tsc"), [...options, "use.mts"]);
  assert.equal(run(process.execPath, ["use.mjs"]), "B,C\ntrue\n");
});
