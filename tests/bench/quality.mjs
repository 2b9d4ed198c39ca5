// How good the picks are, which no clock shows. The seeds are fixed, so the figures repeat.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { readTree, sample, tipNames } from "../../lib/api/index.js";
import { fromRoot } from "../api/support.mjs";
import { median, printRow } from "./measure.mjs";

const real = (name) => fromRoot(`../shared/real/${name}`);
const hasReal = existsSync(real(""));
const example = (name) => fromRoot(`web/src/examples/${name}`);

// The constants of `spread` were chosen on the first set.
const realTrees = {
  "trees that spread was tuned on": [
    "wol_10575.nwk.gz",
    "mammals_bininda.nex.gz",
    "h1n1_usa_parnas.tre.gz",
    "sarscov2_usher.nwk",
    "orthodb11_eukaryota.nwk",
    "profiles_archaea.tre",
  ],
  "other trees": [
    "gtdb_bac120.tree.gz",
    "birds_dated_2025.nex.gz",
    "plants_123k.nwk.gz",
    "oma_all_life.nwk",
    "ncbi2018_eukaryota.nwk",
    "h1n1_2020_parnas.tre",
    "vertebrates_ensembl.nw",
    "primates.nwk",
    "zika.nwk",
  ],
};
const bundledTrees = [
  "ncbi-eukaryota.nwk",
  "ncbi-mammalia.nwk.gz",
  "ncbi-primates.nwk",
  "simulated.nwk",
];

const methods = {
  uniform: { method: "uniform", draws: 200 },
  exact: { method: "exact", draws: 100 },
  proportional: { method: "proportional", draws: 100 },
  spread: { method: "spread", draws: 100 },
  balanced: { method: "balanced" },
  "max-pd": { method: "max-pd" },
  medoids: { method: "medoids" },
};
const names = Object.keys(methods);

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const drawsOf = (tree, k, name) => sample(tree, { seed: 1, k, ...methods[name] }).draws;

/** The mean share of its tips that a draw has in common with another. NaN for a single answer. */
function overlapOf(draws) {
  const counts = new Map();
  let shared = 0;
  for (const tip of draws.flatMap(({ indices }) => [...indices])) {
    shared += counts.get(tip) ?? 0;
    counts.set(tip, (counts.get(tip) ?? 0) + 1);
  }
  return shared / draws[0].indices.length / ((draws.length * (draws.length - 1)) / 2);
}

/** For each method, its place between uniform draws (0) and the optimum (1) in both scores. */
function gapsClosed(tree, k) {
  const draws = Object.fromEntries(names.map((name) => [name, drawsOf(tree, k, name)]));
  const meanOf = (name, score) => mean(draws[name].map((draw) => draw[score]));
  const closed = (name, best, score) =>
    (meanOf(name, score) - meanOf("uniform", score)) /
    (meanOf(best, score) - meanOf("uniform", score));
  const pd = sample(tree, { k, method: "max-pd" }).kernel === "unrooted" ? "pd" : "rootedPd";
  return names.map((name) => ({
    diversity: closed(name, "max-pd", pd),
    distance: closed(name, "medoids", "meanDistance"),
    overlap: overlapOf(draws[name]),
  }));
}

const shown = (value, digits = 2) => (Number.isNaN(value) ? "-" : value.toFixed(digits));

async function compare(title, paths) {
  console.log(`\nGap closed in diversity and in distance: ${title}`);
  printRow(
    "",
    names.map((name) => name.slice(0, 11)),
  );
  const cases = [];
  for (const path of paths) {
    const tree = await readTree(readFileSync(path));
    for (const k of [10, 50, 200].filter((size) => 3 * size <= tree.tips)) {
      cases.push(gapsClosed(tree, k));
      const cells = cases.at(-1).map((gap) => `${shown(gap.diversity)} ${shown(gap.distance)}`);
      printRow(`${basename(path)}, k = ${k}`, cells);
    }
  }
  const summarise = (label, summary, field) =>
    printRow(
      label,
      names.map((_, method) => shown(summary(cases.map((row) => row[method][field])))),
    );
  for (const field of ["diversity", "distance"]) {
    summarise(`${field}, median of ${cases.length}`, median, field);
    summarise(`${field}, worst`, (values) => Math.min(...values), field);
  }
  summarise("overlap, median", median, "overlap");
}

/** The rows of a real table, by the name in the first column. None of the cells used is quoted. */
function rowsOf(file, separator) {
  const [header, ...rows] = String(gunzipSync(readFileSync(real(file))))
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(separator));
  return { header, byName: new Map(rows.map((row) => [row[0], row])) };
}

function taxaIn(file, separator, column) {
  const { header, byName } = rowsOf(file, separator);
  return (name) => [byName.get(name)?.[header.indexOf(column)]].filter(Boolean);
}

function genesIn(file) {
  const { header, byName } = rowsOf(file, "\t");
  const has = (row) => header.filter((_, column) => column > 0 && Number(row?.[column]) > 0);
  const genes = new Map([...byName].map(([name, row]) => [name, has(row)]));
  return (name) => genes.get(name) ?? [];
}

/** For a taxonomy with no commas or brackets in its names: the child of the root that holds a tip. */
function topGroupsOf(path) {
  const groups = [];
  let [depth, group] = [0, 0];
  for (const [mark] of String(readFileSync(path))
    .replace(/'[^']*'/g, "x")
    .matchAll(/[(),]/g)) {
    depth += { "(": 1, ")": -1, ",": 0 }[mark];
    if (mark !== ",") continue;
    groups.push(group);
    if (depth === 1) group += 1;
  }
  groups.push(group);
  return (_, tip) => [groups[tip]];
}

/** Things that the tree does not hold, or for a taxonomy its top-level groups. */
function thingsToReach() {
  if (!hasReal) {
    const path = example("ncbi-eukaryota.nwk");
    return [["top-level groups", path, 20, topGroupsOf(path)]];
  }
  const [microbes, eukaryotes] = [real("wol_10575.nwk.gz"), real("ncbi2018_eukaryota.nwk")];
  const families = taxaIn("mammals_phylacine.traits.csv.gz", ",", "Family.1.2");
  return [
    ["phyla", microbes, 100, taxaIn("wol_10575.ranks.tsv.gz", "\t", "phylum")],
    ["orders", microbes, 100, taxaIn("wol_10575.ranks.tsv.gz", "\t", "order")],
    ["families", real("mammals_bininda.nex.gz"), 100, families],
    [
      "gene families",
      real("profiles_archaea.tre"),
      10,
      genesIn("profiles_archaea.ko_counts.tsv.gz"),
    ],
    ["top-level groups", eukaryotes, 20, topGroupsOf(eukaryotes)],
  ];
}

async function reach() {
  console.log("\nFound among the picks, on average");
  printRow(
    "",
    names.map((name) => name.slice(0, 11)),
  );
  for (const [things, path, k, thingsOf] of thingsToReach()) {
    const tree = await readTree(readFileSync(path));
    const tips = tipNames(tree);
    const found = ({ indices }) =>
      new Set([...indices].flatMap((tip) => thingsOf(tips[tip], tip))).size;
    const cells = names.map((name) => shown(mean(drawsOf(tree, k, name).map(found)), 1));
    printRow(`${things}, ${basename(path)}, k = ${k}`.slice(0, 45), cells);
  }
}

/** With `paths`, compares the methods on those trees and does nothing else. */
export async function benchQuality(paths) {
  if (paths.length > 0) return compare("the trees given", paths);
  if (hasReal) {
    for (const [title, files] of Object.entries(realTrees)) await compare(title, files.map(real));
  } else {
    await compare("the bundled trees", bundledTrees.map(example));
  }
  await reach();
}
