// Starting from sequences and species. Peers run side by side where they are installed, on the
// aligned FASTA files that BENCH_ALIGNMENTS lists, or else on a simulated one.
import { readFileSync } from "node:fs";
import { basename, delimiter } from "node:path";
import { gunzipSync } from "node:zlib";
import * as api from "../../lib/api/index.js";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { fromRoot, scratchFile } from "../api/support.mjs";
import { phylodpp, runProcess, seed, timeSideBySide } from "./measure.mjs";
import { simulatedFasta } from "./sequence-sets.mjs";

const picking = (path, ...more) => phylodpp("sample", path, "-k", 20, ...more);

const timeAndMemory = (name, { time, memory }) => [
  { name, value: time, unit: "ms" },
  { name: `${name}, peak memory`, value: memory, unit: "MB" },
];

function growth(aligned) {
  const name = `${aligned ? "aligned" : "unaligned"} sequences of 1,500 bases`;
  const [few, many] = [1e4, 1e5].map((count) =>
    runProcess(picking(scratchFile("many.fasta", simulatedFasta(count, 1500, { aligned, seed })))),
  );
  return [
    ...timeAndMemory(`100,000 ${name}`, many),
    { name: `100,000 over 10,000 ${name}`, value: many.time / few.time, unit: "x" },
  ];
}

/** The share of the best PD on `reference` that the picks made on `guide` have there. */
function pdKept(guide, reference, k) {
  const names = api.pick(guide, { k, method: "max-pd" }).draws[0].tips;
  const pdWith = (keep) => api.sample(reference, { k, method: "max-pd", keep }).draws[0].pd;
  return pdWith({ names }) / pdWith(undefined);
}

/** The mean identity to the nearest of the medoids of `tree`, as measured on `guide`'s sequences. */
function medoidIdentity(guide, tree, k) {
  const names = api.pick(tree, { k, method: "medoids" }).draws[0].tips;
  const { identity } = api.identities(guide, api.chooseTips(guide, { names }), 1);
  return (100 * identity.reduce((sum, each) => sum + each)) / identity.length;
}

async function againstPeers(name, content) {
  const fasta = String(content).replace(/^[^>].*/gm, (line) => line.replaceAll(".", "-"));
  const path = scratchFile("aligned.fasta", fasta);
  const bare = scratchFile(
    "bare.fasta",
    fasta.replace(/^[^>].*/gm, (line) => line.replaceAll("-", "")),
  );
  const [ours] = timeSideBySide([picking(path, "--method", "medoids")], 5);
  const rows = timeAndMemory(`${name}, file to 20 medoids`, ours);
  const add = (what, value, unit) => rows.push({ name: `${name}, ${what}`, value, unit });
  const guide = await api.readTree(fasta);
  const isProtein = guide.origin.title.includes("protein");

  const mafft = findProgram(["mafft"]);
  if (mafft) {
    const { time } = runProcess([mafft, "--quiet", "--retree", 0, "--treeout", bare]);
    add("mafft's guide tree over ours", time / ours.time, "x");
  }
  const cdHit = findProgram([isProtein ? "cd-hit" : "cd-hit-est"]);
  if (cdHit) {
    const { output } = runProcess([cdHit, "-i", bare, "-o", "clusters", "-c", 0.9], {
      stdout: "pipe",
    });
    add("cover at 90% identity", api.pick(guide, { method: "cover", identity: 0.9 }).k, "picks");
    add(
      "cd-hit at 90% identity",
      Number(/finished\s+(\d+)\s+clusters\s*\n\n/.exec(output)[1]),
      "picks",
    );
  }
  const fastTree = findProgram(["fasttree", "FastTree"]);
  if (fastTree) {
    const command = [fastTree, "-quiet", ...(isProtein ? [] : ["-nt"]), path];
    const { time, output } = runProcess(command, { stdout: "pipe", seconds: 1800 });
    add("FastTree over ours", time / ours.time, "x");
    const reference = await api.readTree(output);
    for (const k of [20, 100].filter((size) => size < guide.tips)) {
      add(`k = ${k}, identity to medoids`, medoidIdentity(guide, guide, k), "%");
      add(
        `k = ${k}, identity to medoids on FastTree's tree`,
        medoidIdentity(guide, reference, k),
        "%",
      );
      add(
        `k = ${k}, max-pd's share of the best PD on FastTree's tree`,
        pdKept(guide, reference, k),
        "",
      );
    }
  }
  return rows;
}

export async function benchBuilders() {
  const [species] = timeSideBySide([picking(fromRoot("data/examples/species.txt"))], 5);
  const rows = [
    ...timeAndMemory("60 species names to 20 picks", species),
    ...growth(true),
    ...growth(false),
  ];
  const paths = process.env.BENCH_ALIGNMENTS?.split(delimiter) ?? [];
  for (const path of paths) {
    const content = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    rows.push(...(await againstPeers(basename(path), content)));
  }
  if (paths.length > 0) return rows;
  return [...rows, ...(await againstPeers("2,000 simulated", simulatedFasta(2000, 600, { seed })))];
}
