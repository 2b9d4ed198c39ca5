// Fuzzes one reader with libFuzzer and sanitizers: `node tests/fuzz/run.mjs newick|nexus [seconds]`.
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { installToolchain } from "../../wasm/toolchain/install.mjs";
import { projectRoot, run, stop } from "../../wasm/toolchain/shell.mjs";

const [reader, seconds = "600"] = process.argv.slice(2);
const seedPattern = { newick: /\.(nwk|nhx|trees)$/, nexus: /\.(nex|t)$/ }[reader];
if (!seedPattern) stop("Name a reader: newick or nexus.");

const filesIn = (folder, pattern) =>
  readdirSync(join(projectRoot, folder))
    .filter((name) => pattern.test(name))
    .map((name) => join(projectRoot, folder, name));

const folder = join(projectRoot, "build/fuzz");
const corpus = join(folder, reader);
mkdirSync(corpus, { recursive: true });
const seeds = ["quirks", "reported"].flatMap((set) => filesIn(`tests/data/${set}`, seedPattern));
for (const [at, seed] of seeds.entries()) {
  copyFileSync(seed, join(corpus, `seed-${at}`));
}

const { env } = installToolchain();
const fuzzer = join(folder, "tree_fuzzer");
// The writer of tables would need the rest of the core.
const sources = ["core/base", "core/tree", "core/formats", "tests/fuzz"].flatMap((each) =>
  filesIn(each, /(?<!tsv_writer)\.cpp$/),
);
const checks = ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"];
const flags = ["-std=c++20", "-O1", "-gline-tables-only", "-D_GLIBCXX_ASSERTIONS", "-I."];
run("clang++", [...flags, ...checks, ...sources, "-o", fuzzer], env);
const limits = [`-max_total_time=${seconds}`, "-max_len=600", "-timeout=5"];
run(fuzzer, [corpus, ...limits, `-artifact_prefix=${folder}/`], env);
