import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertRefusal, fromRoot, scratch, startServer } from "./support.mjs";

/** Unlike `fetch`, this sends the path as it is written. */
const statusOf = ({ hostname, port }, path) =>
  new Promise((resolve, reject) => {
    get({ hostname, port, path, agent: false }, (reply) => resolve(reply.resume().statusCode)).on(
      "error",
      reject,
    );
  });

test("serve gives the site on loopback, and nothing else", async (t) => {
  const url = await startServer(t, fromRoot("lib/cli/main.js"));
  assert.equal(url.hostname, "127.0.0.1");
  assert.equal(await (await fetch(url)).text(), readFileSync(fromRoot("dist/index.html"), "utf8"));
  for (const path of [
    "/package.json",
    "/../package.json",
    "/%2e%2e/package.json",
    "/assets/..%2f..%2fpackage.json",
    "/assets/",
    "/%",
  ]) {
    assert.equal(await statusOf(url, path), 404, path);
  }
  assertRefusal(["serve", "--port", url.port], /Port \d+ is in use/);
  assertRefusal(["serve", "--port", "70000"], /from 0 to 65535/);
});

test("serve outlives a backward range, and a rebuild", async (t) => {
  const copy = join(scratch, "package");
  for (const part of ["lib/cli", "package.json"]) {
    cpSync(fromRoot(part), join(copy, part), { recursive: true });
  }
  for (const part of ["lib/engine", "node_modules"]) symlinkSync(fromRoot(part), join(copy, part));
  const page = join(copy, "dist/index.html");
  mkdirSync(dirname(page));
  writeFileSync(page, "the first page");
  const url = await startServer(t, join(copy, "lib/cli/main.js"));

  const ranged = (range) => fetch(url, { headers: { range } });
  assert.equal((await ranged("bytes=5-2")).status, 416);
  assert.equal(await (await ranged("bytes=4-8")).text(), "first");
  rmSync(page);
  assert.equal((await fetch(url)).status, 404);
  writeFileSync(page, "a second and longer page");
  assert.equal(await (await fetch(url)).text(), "a second and longer page");
});
