// Runs the examples in README.md, docs/*.md and --help. Each must succeed. An example is:
//
// - a line of an `sh` block that starts with `phylodpp` or `npx phylodpp`, run by the shell;
// - inline code that starts in the same way and names a file, such as `phylodpp pca tree.nwk`;
// - a page's `js` blocks, joined into one module that imports from "phylodpp".
//
// `serve` does not end, so it is left to its own test. Each page gets a fresh folder that holds:
//
//   tree.nwk, tree.nwk.gz     122 tips with lengths, in the clades Aves and Crocodylia
//   tips.csv, traits.csv      the columns country (one is Peru), quality, mass, diet,
//                             date, cost and status
//   mine.txt                  12 of the tips
//   sequences.fasta           a record for each tip
//   homologues.fasta, species.txt   the examples to start from without a tree
//   taxdump.tar.gz            a flat taxonomy of those species
//   other.nwk, run.trees      another tree of the birds, and a file of 300 trees
//   genes.tsv                 presence and absence, with a gene called mcrA
//   web/                      the repository's, for the trees in web/src/examples
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { readTree, tipNames } from "../../lib/api/index.js";
import { fromRoot, linesOf, output, scratch } from "./support.mjs";

const example = (name) => fs.readFileSync(fromRoot(`web/src/kernels/examples/${name}`));
const birds = String(example("species.nwk")).replace(/;\s*$/, "Aves:1");
const newick = `(${birds},(Crocodylus:5,Alligator:5)Crocodylia:2);`;
const names = tipNames(await readTree(newick));
const countries = ["Peru", "Kenya", "Laos", "Fiji", "Chad"];
const statuses = ["LC", "NT", "VU", "EN", "CR", "DD"];
const rows = names.map((name, tip) =>
  [
    name,
    countries[tip % 5],
    1 + (tip % 3),
    10 + tip,
    tip < 60 ? "seeds" : "fish",
    `${2020 + (tip % 3)}-0${1 + (tip % 7)}-15`,
    100.5 + tip,
    statuses[tip % 6],
  ].join(),
);
const table = ["name,country,quality,mass,diet,date,cost,status", ...rows].join("\n");
const species = fs.readFileSync(fromRoot("data/examples/species.txt"), "utf8");
const taxa = ["root", ...linesOf(species)];
const dump = {
  "nodes.dmp": taxa.map((_, at) => [at + 1, 1, at > 0 ? "species" : "no rank"]),
  "names.dmp": taxa.map((name, at) => [at + 1, name, "", "scientific name"]),
};
const dumpFiles = Object.entries(dump).map(([name, lines]) => {
  const body = lines.map((fields) => `${fields.join("\t|\t")}\t|\n`).join("");
  return { header: { name, size: body.length }, body };
});
const files = {
  "taxdump.tar.gz": gzipSync(await packTar(dumpFiles)),
  "tree.nwk": newick,
  "tree.nwk.gz": gzipSync(newick),
  "tips.csv": table,
  "traits.csv": table,
  "mine.txt": example("sample.txt"),
  "sequences.fasta": names.map((name) => `>${name}\nACGT\n`).join(""),
  "homologues.fasta": fs.readFileSync(fromRoot("data/examples/sequences.fasta")),
  "species.txt": species,
  "other.nwk": example("gene-tree.nwk"),
  "run.trees": example("posterior.nwk.gz"),
  "genes.tsv": String(example("genes.csv")).replaceAll(",", "\t").replace("gene001", "mcrA"),
};
const links = { web: "web", "node_modules/phylodpp": "", "bin/phylodpp": "lib/cli/main.js" };

/** Gives a function that runs a program in a fresh folder, and fails the test if it fails. */
function workplace() {
  const cwd = fs.mkdtempSync(join(scratch, "manual-"));
  fs.mkdirSync(join(cwd, "data"));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(cwd, name), content);
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
    fs.symlinkSync(fromRoot(target), join(cwd, name));
  }
  const env = { ...process.env, PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  return (program, ...args) => {
    const stdio = ["ignore", "ignore", "pipe"];
    const { status, stderr } = spawnSync(program, args, { cwd, env, stdio, encoding: "utf8" });
    assert.equal(status, 0, `${args.at(-1)}\n${stderr}`);
  };
}

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const blocksOf = (text, language) =>
  captures(text, new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")).join("\n");

function runCommands(run, commands) {
  for (const command of commands) {
    if (!command.startsWith("phylodpp serve")) run("bash", "-o", "pipefail", "-c", command);
  }
}

const pages = ["README.md", ...fs.readdirSync(fromRoot("docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md") && fs.existsSync(fromRoot(page)))
  .map((page) => {
    const text = fs.readFileSync(fromRoot(page), "utf8");
    const commands = [
      ...captures(blocksOf(text, "sh").replaceAll("\\\n", " "), /^(?:npx )?(phylodpp .*)/gm),
      ...captures(text, /`(?:npx )?(phylodpp \w+ [\w/-]+\.[^`]+)`/g),
    ];
    return { page, text, commands, script: blocksOf(text, "js") };
  });

test("examples of each kind are found", () => {
  const found = (name) => pages.find(({ page }) => page === `docs/${name}.md`);
  assert.ok(found("command-line").commands.length > 10);
  assert.ok(found("kernels").commands.length > 5);
  assert.match(found("api").script, /readTree.*exportFile/s);
});

for (const { page, commands, script } of pages) {
  if (commands.length === 0 && script === "") continue;
  test(`the examples in ${page} run`, () => {
    const run = workplace();
    runCommands(run, commands);
    if (script !== "") run(process.execPath, "--input-type=module", "--eval", script);
  });
}

test("the examples in --help run", () => {
  const overview = output(["--help"]);
  const helps = captures(overview, /^ {2}(\w+) \[options\]/gm).map((name) =>
    output(["help", name]),
  );
  const commands = captures([overview, ...helps].join(""), /^ {2}(phylodpp .*?)(?: {2}.*)?$/gm);
  assert.ok(commands.length > 10);
  runCommands(workplace(), commands);
});

test("the API exports only what the manual names", async () => {
  const manual = pages.map(({ text }) => text).join("\n");
  const isNamed = (name) => new RegExp(`\`${name}[\`(]|phylodpp\\.${name}\\b`).test(manual);
  assert.deepEqual(
    Object.keys(await import("phylodpp")).filter((name) => !isNamed(name)),
    [],
  );
});

test("every link between the manual's pages leads somewhere", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const { page, text } of pages) {
    for (const link of captures(text, /\]\((?!https?:)([^)]+)\)/g)) {
      const [file, anchor] = link.split("#");
      const target = fromRoot(file ? join(dirname(page), file) : page);
      assert.ok(fs.existsSync(target), `${page}: ${link}`);
      const headings = captures(fs.readFileSync(target, "utf8"), /^#+ (.*)/gm);
      assert.ok(!anchor || headings.map(anchorOf).includes(anchor), `${page}: ${link}`);
    }
  }
});
