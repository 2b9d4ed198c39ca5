// `npm test`: every check that CI runs. `npm test -- core api` runs those steps alone.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { buildTarget } from "../wasm/toolchain/cmake.mjs";
import { installToolchain } from "../wasm/toolchain/install.mjs";
import { projectRoot, run, runPackaged } from "../wasm/toolchain/shell.mjs";
import { runSteps } from "../wasm/toolchain/steps.mjs";
import { installBrowsers, installCallers } from "./programs.mjs";

const jobs = String(availableParallelism());

/**
 * @param {string[]} folders
 * @param {RegExp} pattern
 * @returns {string[]}
 */
function filesIn(folders, pattern) {
  return folders.flatMap((folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );
}

/** @type {(program: string, args: string[]) => void} */
const runTool = (program, args) => run(program, args, installToolchain().env);

/** @type {(folder: string) => void} */
const runNodeTests = (folder) =>
  run(process.execPath, ["--test", "--test-reporter=spec", ...filesIn([folder], /\.test\.mjs$/)]);

await runSteps({
  build: () => run(process.execPath, ["wasm/toolchain/build.mjs"]),
  style: () => {
    const sources = filesIn(["core", "wasm", "tests"], /\.[ch]pp$/);
    runTool("clang-format", ["--dry-run", "--Werror", ...sources]);
    runPackaged("biome", ["ci", "--error-on-warnings"]);
  },
  types: () => {
    for (const project of ["web", "wasm/cli", "wasm/toolchain"])
      runPackaged("tsc", ["-p", project]);
  },
  core: () => {
    const folder = buildTarget("sanitized", "core_tests");
    runTool("ctest", ["--test-dir", folder, "--output-on-failure", "--parallel", jobs]);
  },
  api: () => {
    installCallers();
    runNodeTests("tests/api");
  },
  browser: () => {
    installBrowsers();
    runNodeTests("tests/browser");
  },
  tidy: () => {
    runTool("run-clang-tidy", ["-quiet", "-j", jobs, "-p", buildTarget("sanitized", "core_tests")]);
  },
});
