// Kernel PCA from file to scores, beside R where it is installed. Short times are the best of three.
// All leave out starting the program and loading its packages.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import {
  nearest,
  pca,
  profileKernel,
  readTree,
  tipKernel,
  tipNames,
  treeSetKernel,
} from "../../lib/api/index.js";
import { scratchFile } from "../api/support.mjs";
import { makeTree } from "./shapes.mjs";

async function timed(work, runs = 3) {
  let best = { seconds: Number.POSITIVE_INFINITY };
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    const { eigenvalues } = await work();
    const seconds = (performance.now() - start) / 1000;
    if (seconds < best.seconds) best = { seconds, largest: eigenvalues?.[0] };
  }
  return best;
}

/** Undefined where R or one of the packages is missing. */
function timedInR(packages, expression, path) {
  const input = `
    suppressMessages(for (p in c("${packages.join('", "')}")) library(p, character.only = TRUE))
    path <- commandArgs(TRUE)[1]
    seconds <- min(replicate(3, system.time(largest <<- ${expression})[["elapsed"]]))
    cat(seconds, format(largest, digits = 12))`;
  const { status, stdout } = spawnSync("Rscript", ["-", path], { input, encoding: "utf8" });
  if (status !== 0) return undefined;
  const [seconds, largest] = stdout.split(" ").map(Number);
  return { seconds, largest };
}

function sideBySide(name, ours, peerName, peer) {
  const rows = [{ name, value: ours.seconds, unit: "s" }];
  if (!peer) return rows;
  if (!(Math.abs(ours.largest / peer.largest - 1) < 1e-6)) {
    throw new Error(`${name}: the first eigenvalue is ${ours.largest}, and ${peer.largest} in R.`);
  }
  return [
    ...rows,
    { name: `${name}, in R (${peerName})`, value: peer.seconds, unit: "s" },
    { name: `${name}, speed-up over R`, value: peer.seconds / ours.seconds, unit: "x" },
  ];
}

/** One tree with a few neighbouring tips swapped, so that most splits are shared, as in a posterior. */
function posterior(trees, tips) {
  const newick = String(makeTree("yule", tips));
  return Array.from({ length: trees }, (_, tree) => {
    const names = newick.match(/Species_\d+/g);
    for (const step of [7, 11, 13, 17, 19, 23]) {
      const at = (tree * step + Math.floor(tree / step) ** 2) % (tips - 1);
      [names[at], names[at + 1]] = [names[at + 1], names[at]];
    }
    return newick.replace(/Species_\d+/g, () => names.shift());
  }).join("");
}

/** Each gene is present in two runs of neighbouring tips, as in a pangenome. */
async function nearestAmongGenes(genes, tips) {
  const tree = await readTree(makeTree("yule", tips));
  const names = tipNames(tree);
  const rows = Array.from({ length: genes }, (_, gene) => {
    const isIn = (tip, step, most) => (tip + gene * step) % tips <= gene % most;
    return `g${gene},${names.map((_, tip) => Number(isIn(tip, 37, 61) || isIn(tip, 101, 23)))}`;
  });
  const table = [`gene,${names}`, ...rows].join("\n");
  return timed(async () => nearest(await profileKernel(tree, table), { to: "g0" }), 1);
}

export async function benchKernels() {
  const ofTips = async (path) => pca(tipKernel(await readTree(readFileSync(path))));
  const tips = scratchFile("tips.nwk", makeTree("yule", 2000));
  const trees = scratchFile("trees.nwk", posterior(1000, 50));
  const million = scratchFile("million.nwk", makeTree("yule", 1e6));
  const kpca = "2000 * eig(kpca(as.kernelMatrix(vcv(read.tree(path))), features = 3))[[1]]";
  const scaling = "sum(cmdscale(sqrt(RF.dist(unroot(read.tree(path)))), k = 3)[, 1]^2)";
  return [
    ...sideBySide(
      "PCA of 2,000 tips",
      await timed(() => ofTips(tips)),
      "vcv, kpca",
      timedInR(["ape", "kernlab"], kpca, tips),
    ),
    ...sideBySide(
      "PCA of 1,000 trees of 50 tips",
      await timed(async () => pca(await treeSetKernel(readFileSync(trees)))),
      "RF.dist, cmdscale",
      timedInR(["phangorn"], scaling, trees),
    ),
    ...sideBySide("PCA of a million tips", await timed(() => ofTips(million), 1)),
    ...sideBySide("Nearest of 24,000 genes on 1,000 tips", await nearestAmongGenes(24_000, 1000)),
  ];
}
