// Installs what the build needs, once: the npm packages and the C++ toolchain.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, projectRoot, run, stop } from "./shell.mjs";

const emscriptenVersion = "4.0.9";
const compilerPackages = [
  `emscripten=${emscriptenVersion}`,
  "eigen=5.0.1",
  "fast_float=8.1.0",
  "fmt=12.2.0",
  "catch2=3.16.0",
  "cmake=4.4.4",
  "ninja=1.13.2",
  "clang-tools=21.1.8",
];
// That Emscripten pins binaryen 117, which cannot link at -O2, so a newer one lives apart.
const optimizerPackages = ["binaryen=121"];

/** @type {(content: string | Buffer) => string} */
const fingerprint = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10);

/** @returns {void} */
export function installPackages() {
  if (process.platform === "win32") {
    stop(
      "On Windows, build phylodpp inside WSL (https://learn.microsoft.com/windows/wsl/install). " +
        "A built package or page needs no WSL.",
    );
  }
  const lock = fingerprint(readFileSync(join(projectRoot, "package-lock.json")));
  const stamp = join(projectRoot, "node_modules", `.phylodpp-${lock}`);
  if (existsSync(stamp)) return;
  // Scripts are off because `prepare` would start this build again.
  const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // Under `prepare`, npm hands down the options of the command that started it.
  run("npm", ["ci", ...options, "--dry-run=false", "--global=false"]);
  writeFileSync(stamp, "");
}

/**
 * The prefix lives in the user's cache folder, so that all clones share it.
 * @param {string} conda
 * @param {string[]} packages
 * @returns {string}
 */
function installPrefix(conda, packages) {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "phylodpp", fingerprint(packages.join()));
  const stamp = join(prefix, ".complete");
  if (!existsSync(stamp)) {
    console.error(`Installing ${packages.join(", ")} in ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run(conda, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
    writeFileSync(stamp, "");
  }
  return prefix;
}

/**
 * @typedef {object} Toolchain
 * @property {NodeJS.ProcessEnv} env for compiling only: its PATH holds another Node
 * @property {string[]} cmakeOptions where CMake finds the libraries
 * @property {string} [prefix] the conda prefix, if the toolchain is in one
 */

/**
 * Emscripten 3 lacks options that the build uses, and would fail only at the link.
 * @returns {void}
 */
function checkEmscripten() {
  const { stdout } = spawnSync("emcc", ["-dumpversion"], { encoding: "utf8" });
  const version = /^\d+(\.\d+)*/m.exec(stdout ?? "")?.[0];
  if (version && Number.parseInt(version, 10) >= 4) return;
  stop(
    `The emcc on the PATH ${version ? `is Emscripten ${version}` : "gives no version"}. ` +
      `phylodpp needs Emscripten 4 or later, and is tested with ${emscriptenVersion}.`,
  );
}

/** @returns {Toolchain} */
export function installToolchain() {
  const conda = findProgram(["micromamba", "mamba", "conda"]);
  // Emscripten calls tsc to write the engine's type declarations.
  const PATH = join(projectRoot, "node_modules", ".bin") + delimiter + process.env.PATH;
  if (!conda || process.platform !== "linux" || process.arch !== "x64") {
    if (findProgram(["emcc"])) {
      checkEmscripten();
      return { env: { ...process.env, PATH }, cmakeOptions: [] };
    }
    stop(
      "phylodpp needs a C++ toolchain. On x86-64 Linux, install micromamba, mamba or conda and " +
        "run this again. Elsewhere, install Emscripten 4, CMake, Ninja, Eigen 5, fast_float and fmt " +
        "(for the tests also Catch2 3, clang++, clang-format and clang-tidy).",
    );
  }
  const prefix = installPrefix(conda, compilerPackages);
  return {
    env: {
      ...process.env,
      PATH: join(prefix, "bin") + delimiter + PATH,
      EM_BINARYEN_ROOT: installPrefix(conda, optimizerPackages),
    },
    cmakeOptions: [`-DCMAKE_PREFIX_PATH=${prefix}`],
    prefix,
  };
}
