// Builds the site into dist/, and then the same page as one file, dist/phylodpp.html.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function withPolicy(
  html: string,
  sources: Record<"script" | "worker" | "connect", string>,
): string {
  const policy = [
    "default-src 'none'",
    `script-src ${sources.script} 'wasm-unsafe-eval'`,
    `worker-src ${sources.worker}`,
    `connect-src ${sources.connect}`,
    // Plot writes a style element into each figure.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return html.replace("{policy}", policy.join("; "));
}

// The API imports some modules both ways on purpose, to let the command line start sooner.
// The parts of phylotree.js that are left out name functions that only lodash has.
const rolldownOptions = {
  checks: { ineffectiveDynamicImport: false, importIsUndefined: false, pluginTimings: false },
};

const shared = {
  base: "./",
  resolve: {
    alias: {
      // The engine imports this under Node only.
      module: fromHere("./src/engine/no-node.ts"),
      "fast-xml-parser": fromHere("./src/engine/no-xml.ts"),
      // phylotree.js brings both. To draw it needs only lodash's `map`, so this saves 25 kB.
      lodash: "underscore",
    },
  },
} satisfies UserConfig;

const embedding: Plugin = {
  name: "embed-for-one-file",
  enforce: "pre",
  // A page opened from a file cannot start a worker from another file.
  transform: (code, id) =>
    id.endsWith("/client.ts") ? code.replace("?worker", "$&&inline") : null,
  // All of life, as an example and as the taxonomy, would be most of the file.
  load(id): string | null {
    if (id.endsWith("data/taxonomy.js")) return "export default undefined";
    return /ncbi-life|examples\/species\.txt/.test(id) ? 'export default ""' : null;
  },
};

// With lazy imports inlined, the bundler otherwise leaves some modules uninitialised.
const inOrder = { ...rolldownOptions, output: { strictExecutionOrder: true } };

async function buildOneFile(): Promise<void> {
  const outDir = fromHere("../build/one-file");
  await build({
    ...shared,
    configFile: false,
    // The full engine is in the file anyway.
    resolve: {
      alias: { ...shared.resolve.alias, "#light-engine": fromHere("../lib/engine/engine.js") },
    },
    root: fromHere("."),
    logLevel: "warn",
    plugins: [embedding, viteSingleFile({ removeViteModuleLoader: true })],
    worker: { format: "iife", plugins: () => [embedding], rolldownOptions: inOrder },
    build: { outDir, emptyOutDir: true, target: "es2022", rolldownOptions: inOrder },
  });
  const icon = readFileSync(fromHere("./src/shell/logo.svg")).toString("base64");
  const html = readFileSync(`${outDir}/index.html`, "utf8").replace(
    /(?<=<link rel="icon" href=")[^"]*/,
    `data:image/svg+xml;base64,${icon}`,
  );
  const script = [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)]
    .map(([, code = ""]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`)
    .join(" ");
  const sources = { script, worker: "blob:", connect: "data:" };
  writeFileSync(fromHere("../dist/phylodpp.html"), withPolicy(html, sources));
}

const site: Plugin = {
  name: "site",
  // The zstd library fetches its own wasm from a data: address, which leaves no page.
  transformIndexHtml: (html) =>
    withPolicy(html, { script: "'self'", worker: "'self'", connect: "'self' data:" }),
  writeBundle: buildOneFile,
};

export default defineConfig({
  ...shared,
  plugins: [site],
  worker: { format: "es", rolldownOptions },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    target: "es2022",
    rolldownOptions,
  },
});
