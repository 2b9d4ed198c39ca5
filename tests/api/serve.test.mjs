import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { assertRefusal, fromRoot, startServer } from "./support.mjs";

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
