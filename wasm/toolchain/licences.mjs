// Gathers the licences of others' work in the two wasm modules and the site, and the data's credit.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installToolchain } from "./install.mjs";
import { projectRoot } from "./shell.mjs";

/** @typedef {{ title: string, text: string }} Notice */

/** @type {(...parts: string[]) => string} */
const textOf = (...parts) => readFileSync(join(...parts), "utf8").trim();

/**
 * For a package without a licence file: what it declares, and the credit at the top of its code.
 * @param {string} name
 * @returns {string}
 */
function declaredLicence(name) {
  const folder = join(projectRoot, "node_modules", name);
  const { license, author, main = "" } = JSON.parse(textOf(folder, "package.json"));
  const code = main.endsWith(".js") ? textOf(folder, main) : "";
  const [, banner = ""] = /^\/\*!(.*?)\*\//s.exec(code) ?? [];
  const by = author ? ` By ${author.name ?? author}.` : "";
  const credit = banner.replace(/^ \* ?/gm, "");
  return `Licence: ${license}.${by} Source: the npm package ${name}.${credit}`.trim();
}

/**
 * Vite's own list leaves out what a worker imports, so this bundles the worker as a second entry.
 * @returns {Promise<Notice[]>}
 */
async function bundledPackages() {
  const { build, loadConfigFromFile } = await import("vite");
  const root = join(projectRoot, "web");
  const site = await loadConfigFromFile({ command: "build", mode: "production" }, undefined, root);
  const outDir = join(projectRoot, "build/licences");
  const input = ["src/main.tsx", "src/engine/worker.ts"].map((file) => join(root, file));
  await build({
    ...site?.config,
    configFile: false,
    root,
    plugins: [],
    logLevel: "error",
    build: {
      outDir,
      emptyOutDir: true,
      minify: false,
      license: { fileName: "packages.json" },
      rolldownOptions: { input },
    },
  });
  /** @type {{ name: string, version: string, text?: string }[]} */
  const packages = JSON.parse(textOf(outDir, "packages.json"));
  return packages.map(({ name, version, text }) => ({
    title: `${name} ${version}`,
    text: text ?? declaredLicence(name),
  }));
}

/**
 * conda keeps a package's licence in its download cache, not in the prefix.
 * @param {string | undefined} prefix
 * @param {string} name
 * @returns {string[]}
 */
function condaLicences(prefix, name) {
  if (!prefix) return [];
  const records = join(prefix, "conda-meta");
  return readdirSync(records)
    .filter((record) => record.startsWith(`${name}-`))
    .map((record) =>
      join(JSON.parse(textOf(records, record)).extracted_package_dir, "info/licenses"),
    )
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((file) => textOf(folder, file)));
}

/** @returns {Notice[]} */
function engineLibraries() {
  const { env, prefix } = installToolchain();
  const root = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { env, encoding: "utf8" }).trim();
  // Without the full texts, these two notices alone meet the MPL's and Boost's terms for binaries.
  const eigen =
    "Used unchanged, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).\n" +
    "Its source is at https://gitlab.com/libeigen/eigen.";
  const fastFloat =
    "Offered under the MIT, Apache 2.0 and Boost 1.0 licences.\n" +
    "Its source is at https://github.com/fastfloat/fast_float.";
  const fmt =
    "Copyright Victor Zverovich and contributors, under the MIT licence.\n" +
    "Its source is at https://github.com/fmtlib/fmt.";
  return [
    { title: "Eigen", text: [eigen, ...condaLicences(prefix, "eigen")].join("\n\n") },
    { title: "fast_float", text: [fastFloat, ...condaLicences(prefix, "fast_float")].join("\n\n") },
    { title: "fmt", text: [fmt, ...condaLicences(prefix, "fmt")].join("\n\n") },
    { title: "Emscripten's runtime", text: textOf(root, "LICENSE") },
    { title: "musl", text: textOf(root, "system/lib/libc/musl/COPYRIGHT") },
    ...["libcxx", "libcxxabi", "libunwind", "compiler-rt"].map((library) => ({
      title: `LLVM's ${library}`,
      text: textOf(root, "system/lib", library, "LICENSE.TXT"),
    })),
  ];
}

/** @returns {Notice[]} */
function dataCredits() {
  const sources = join(projectRoot, "web/src");
  return readdirSync(sources, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(join("examples", "README.md")))
    .map((file) => join(sources, file))
    .sort()
    .concat(join(projectRoot, "data/README.md"))
    .map((file) => {
      const [heading = "", ...lines] = textOf(file).split("\n");
      return { title: heading.replace("# ", ""), text: lines.join("\n").trim() };
    });
}

/** @returns {Promise<void>} */
export async function writeLicences() {
  const notices = [
    { title: "phylodpp", text: textOf(projectRoot, "LICENSE") },
    ...dataCredits(),
    ...engineLibraries(),
    ...(await bundledPackages()),
  ];
  const rule = "=".repeat(80);
  const all = notices
    .map(({ title, text }) => `${rule}\n${title}\n${rule}\n\n${text}\n`)
    .join("\n");
  writeFileSync(join(projectRoot, "dist/licences.txt"), all);

  // The one-file page is handed out alone, so it carries them in a closing comment.
  const page = join(projectRoot, "dist/phylodpp.html");
  const opening = "\n<!-- Licences and credit\n";
  const [html] = textOf(page).split(opening);
  writeFileSync(page, `${html}${opening}${all.replace(/--(?=!?>)/g, "-- ")}-->\n`);
}
