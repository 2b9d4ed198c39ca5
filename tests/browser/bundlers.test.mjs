// A page of someone else's, which imports the API and is bundled with no special settings.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build } from "esbuild";
import serveStatic from "serve-static";
import webpack from "webpack";
import { fromRoot, scratch, scratchFile } from "../api/support.mjs";
import { startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

mkdirSync(join(scratch, "node_modules"));
symlinkSync(fromRoot(""), join(scratch, "node_modules/phylodpp"));
const entry = scratchFile(
  "main.mjs",
  `import { pick, readTree } from "phylodpp";
  globalThis.picks = async (bytes) =>
    pick(await readTree(Uint8Array.from(bytes)), { k: 2, method: "max-pd" }).draws[0].tips;`,
);

const bundlers = {
  async webpack(path) {
    const stats = await promisify(webpack)({ entry, mode: "none", output: { path } });
    assert.deepEqual(stats.compilation.errors.map(String), []);
  },
  async esbuild(outdir) {
    await build({ entryPoints: [entry], bundle: true, splitting: true, format: "esm", outdir });
    // esbuild leaves assets to its user.
    copyFileSync(createRequire(entry).resolve("phylodpp/engine.wasm"), join(outdir, "engine.wasm"));
  },
};

for (const [name, bundle] of Object.entries(bundlers)) {
  test(`the API works when ${name} has bundled it`, async (t) => {
    const folder = join(scratch, name);
    await bundle(folder);
    const type = name === "esbuild" ? "module" : "text/javascript";
    writeFileSync(join(folder, "index.html"), `<script type="${type}" src="main.js"></script>`);
    const files = serveStatic(folder);
    const server = createServer((request, reply) => files(request, reply, () => reply.end()));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());

    const page = await site.open(`http://127.0.0.1:${server.address().port}/`);
    t.after(() => page.close());
    const picksOf = (bytes) => page.evaluate((all) => globalThis.picks(all), [...bytes]);
    assert.deepEqual(await picksOf(Buffer.from("(A:1,B:2,C:9);")), ["B", "C"]);
    for (const packed of ["xz", "bz2"]) {
      const bytes = readFileSync(fromRoot(`tests/data/packed/four.nwk.${packed}`));
      assert.deepEqual(await picksOf(bytes), ["iso2", "iso4"]);
    }
    assert.deepEqual(page.problems, []);
  });
}
