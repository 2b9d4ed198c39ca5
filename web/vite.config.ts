import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const policy = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self'",
  // Plot writes a style element into each figure.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  transformIndexHtml: (html) => html.replace("%POLICY%", policy),
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy],
  resolve: { alias: { phylodpp: fileURLToPath(new URL("../lib/api/index.js", import.meta.url)) } },
  worker: { format: "es" },
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0, target: "es2022" },
});
