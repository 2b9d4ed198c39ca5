// The CMake builds: the wasm engine, and native builds of the same core.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installToolchain } from "./install.mjs";
import { projectRoot, run } from "./shell.mjs";

const native = ["-DCMAKE_CXX_COMPILER=clang++", "-DPHYLODPP_TESTS=ON"];
const configurations = {
  wasm: ["-DCMAKE_BUILD_TYPE=Release"],
  sanitized: [...native, "-DPHYLODPP_SANITIZE=ON", "-DCMAKE_CXX_FLAGS=-O1"],
  native: [...native, "-DCMAKE_BUILD_TYPE=Release"],
};

/**
 * @param {keyof typeof configurations} name
 * @param {string} target
 * @returns {string} the build folder
 */
export function buildTarget(name, target) {
  const { env, cmakeOptions } = installToolchain();
  const folder = join("build", name);
  if (!existsSync(join(projectRoot, folder, "build.ninja"))) {
    const options = [
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
      ...cmakeOptions,
      ...configurations[name],
    ];
    const configure = ["-S", ".", "-B", folder, "-G", "Ninja", ...options];
    if (name === "wasm") run("emcmake", ["cmake", ...configure], env);
    else run("cmake", configure, env);
  }
  run("cmake", ["--build", folder, "--target", target], env);
  return folder;
}
