// Changes small files at random: `node tests/fuzz/converters.mjs [seconds]`. This covers the readers
// written in TypeScript. Each result must be a tree, or be refused as bad input.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readTree } from "../../lib/api/index.js";
import { fromRoot } from "../api/support.mjs";

const seeds = [
  "reported/clade_labels.json",
  "reported/no_div.json",
  "reported/subtrees.json",
  "reported/placed.jplace",
  "reported/taxonium.jsonl",
  "reported/outer_property.xml",
  "reported/artifact.qza",
  "reported/download.tar.gz",
  "reported/workbook.xlsx",
  "packed/four.nwk.bz2",
  "packed/four.nwk.xz",
  "packed/four.nwk.zst",
].map((name) => readFileSync(fromRoot(`tests/data/${name}`), "latin1"));

const words = [
  "null",
  "[]",
  "{}",
  '{"toString":0}',
  "1e999",
  '""',
  "<clade>",
  "<a/>",
  "&#0;",
  "\n",
];
const below = (count) => Math.floor(Math.random() * count);

function changed(text) {
  const values = [...text.matchAll(/(?<=": ?)("[^"]*"|[\d.]+|\{[^{}]*\})/g)];
  const value = below(2) === 0 && values[below(values.length)];
  const [at, size] = value ? [value.index, value[0].length] : [below(text.length), below(3)];
  const from = below(text.length);
  const choices = [String.fromCharCode(below(256)), text.slice(from, from + below(30))];
  const put = value || below(3) === 0 ? words[below(words.length)] : choices[below(2)];
  return text.slice(0, at) + put + text.slice(at + size);
}

const deadline = Date.now() + 1000 * Number(process.argv[2] ?? 600);
let tries = 0;
for (; Date.now() < deadline; tries += 1) {
  let text = seeds[below(seeds.length)];
  for (let changes = 1 + below(3); changes > 0; changes -= 1) text = changed(text);
  const bytes = Buffer.from(text, "latin1");
  await readTree(bytes).catch((error) => {
    if (error.name === "InputError") return;
    mkdirSync(fromRoot("build/fuzz"), { recursive: true });
    writeFileSync(fromRoot("build/fuzz/crash-converters"), bytes);
    throw error;
  });
}
console.log(`${tries} files were read or refused.`);
