// The command line is bundled, since loading its modules one by one is a fifth of a short run.
import { defineConfig } from "vite";

export default defineConfig({
  ssr: { noExternal: ["commander"] },
  build: {
    ssr: "main.ts",
    outDir: "../../lib/cli",
    emptyOutDir: true,
    // Every chunk finds package.json and dist/ two folders up.
    assetsDir: "",
    license: { fileName: "licences.md" },
    rolldownOptions: { external: ["#engine", "#light-engine", "#builders", "#taxonomy"] },
  },
});
