// The files that go with a tree, made from it.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { exportFile, pick, readTree, tipNames } from "../../lib/api/index.js";

const lines = (rows) => `${rows.join("\n")}\n`;
const everyHundredth = (names, from) => names.filter((_, tip) => tip % 100 === from).slice(0, 1e4);

function tableOf(names) {
  const row = (name, tip) => {
    const diet = tip % Math.ceil(names.length / 2000) ? "" : `d${(2 * tip > names.length) + 0}`;
    return [
      name,
      `c${tip % 5}`,
      1 + ((tip * 7919) % 100),
      diet,
      ["LC", "NT", "VU", "EN", "CR", "DD"][(tip * 31) % 6],
    ].join("\t");
  };
  return lines(["name\tcountry\tmass\tdiet\tstatus", ...names.map(row)]);
}

function lineagesOf(names) {
  const ranks = [..."dpcofg"];
  const taxon = (tip, rank, level) => `${rank}__${rank}${Math.floor(tip / 8 ** (6 - level))}`;
  const lineage = (tip) => ranks.map((rank, level) => taxon(tip, rank, level)).join(";");
  return lines(names.map((name, tip) => `${name}\t${lineage(tip)}`));
}

/** Rewrites a simulated tree that has lengths. */
function rewritten(newick, { open, between, tip, close }) {
  return String(newick).replace(/\(|,|;|(\)|\w+)(?::([^,()]+))?/g, (token, name, length = 0) => {
    if (name) return name === ")" ? close(length) : tip(name, length);
    return { "(": open, ",": between, ";": "" }[token];
  });
}

function phyloXml(newick) {
  const close = (length) => `<branch_length>${length}</branch_length></clade>`;
  const tip = (name, length) => `<clade><name>${name}</name>${close(length)}`;
  const clades = rewritten(newick, { open: "<clade>", between: "", tip, close });
  return `<phyloxml><phylogeny rooted="true">${clades}</phylogeny></phyloxml>`;
}

function auspice(newick) {
  const tip = (name) => `{"name":"${name}"}`;
  const tree = rewritten(newick, { open: '{"children":[', between: ",", tip, close: () => "]}" });
  return `{"version":"v2","meta":{},"tree":${tree}}`;
}

async function nexus(tree) {
  const settings = { k: 2, seed: 1 };
  return (await exportFile("figtree", { tree, settings, result: pick(tree, settings) })).bytes;
}

/** Each kind of file, by a function that makes its content. */
export async function inputMakers(path) {
  const newick = readFileSync(path);
  const tree = await readTree(newick);
  const names = tipNames(tree);
  return {
    newick: () => newick,
    gzip: () => gzipSync(newick),
    nexus: () => nexus(tree),
    phyloxml: () => phyloXml(newick),
    auspice: () => auspice(newick),
    lineages: () => lineagesOf(names),
    table: () => tableOf(names),
    few: () => lines(everyHundredth(names, 0).slice(0, 100)),
    many: () => lines(everyHundredth(names, 1)),
    fasta: () => lines(names.map((name) => `>${name}\n${"ACGT".repeat(25)}`)),
  };
}
