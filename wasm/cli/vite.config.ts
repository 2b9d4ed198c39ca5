// The command line is one CommonJS bundle with its libraries. Node's loader for ES modules, and
// finding each module, would otherwise take a quarter of a short run.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const outDir = fileURLToPath(new URL("../../lib/cli", import.meta.url));

const asCommonJs: Plugin = {
  name: "as-commonjs",
  enforce: "pre",
  // The engines and the taxonomy find their files beside the modules that they came from.
  transform(code, id): string | null {
    if (!/\/(lib\/engine|data)\/\w+\.js$/.test(id)) return null;
    const path = JSON.stringify(relative(outDir, id));
    return code.replaceAll("import.meta.url", `new URL(${path}, import.meta.url).href`);
  },
  generateBundle(): void {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

export default defineConfig({
  plugins: [asCommonJs],
  ssr: { noExternal: true },
  build: {
    ssr: "main.ts",
    outDir,
    emptyOutDir: true,
    ssrEmitAssets: true,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      // Every chunk finds dist/ two folders up.
      output: {
        format: "cjs",
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
      },
    },
  },
});
