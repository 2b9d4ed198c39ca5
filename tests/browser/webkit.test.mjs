// WebKit, Safari's engine, through Debian's webkit2gtk-driver and plain WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { readTree, sample } from "phylodpp";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { fromRoot, scratchFile } from "../api/support.mjs";
import { countries, newick, tableOf } from "./workspace-support.mjs";

const driver = findProgram(["WebKitWebDriver"]);
const xvfb = findProgram(["xvfb-run"]);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function until(what, find) {
  const deadline = Date.now() + 120_000;
  for (; Date.now() < deadline; await sleep(250)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** Gives a function that sends one command to a new session. */
async function startWebKit(t) {
  const port = await freePort();
  // In a group of its own, so that the X server and the browser end with it.
  const child = spawn(xvfb, ["-a", driver, `--port=${port}`], { detached: true, stdio: "ignore" });
  t.after(() => process.kill(-child.pid));
  const send = async (path, body) => {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, options)).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until("the driver", () => send("/status").catch(() => undefined));
  const { sessionId } = await send("/session", { capabilities: {} });
  return (path, body) => send(`/session/${sessionId}${path}`, body);
}

test("in WebKit, the one-file page reads files from disk", {
  skip: !driver || !xvfb,
}, async (t) => {
  const command = await startWebKit(t);
  const run = (script) => command("/execute/sync", { script, args: [] });
  const shows = (words) =>
    until(words, async () => {
      assert.equal(await run("return document.querySelector('[role=alert]')?.textContent"), null);
      return (await run("return document.body.innerText")).includes(words);
    });
  const choose = async (input, path) => {
    const found = await command("/element", {
      using: "css selector",
      value: `input[name=${input}]`,
    });
    await command(`/element/${Object.values(found)[0]}/value`, { text: path });
  };

  const page = scratchFile("phylodpp.html", readFileSync(fromRoot("dist/phylodpp.html")));
  await command("/url", { url: `${pathToFileURL(page)}#sample?example=paper&k=3` });
  await shows("3 of 7 tips");
  await choose("tree", scratchFile("mine.nwk.gz", gzipSync(newick)));
  await shows("3 of 12 tips");
  // A table goes to the worker as a stream.
  await choose("metadata", scratchFile("mine.csv", tableOf(countries)));
  await until("the table", () =>
    run("return document.querySelector('.sidebar').textContent.includes('mine.csv')"),
  );

  await run(
    "[...document.querySelectorAll('.tabs label')].find((tab) => tab.textContent === 'Picks').click()",
  );
  const readPicks =
    "return [...document.querySelectorAll('table[aria-label=Picks] td:first-child')].map((cell) => cell.textContent)";
  await until("the picks", async () => (await run(readPicks)).length === 3);
  const seed = Number((await run("return document.body.innerText")).match(/seed\s(\d+)/)[1]);
  assert.deepEqual(
    (await run(readPicks)).sort(),
    sample(await readTree(newick), { k: 3, seed }).draws[0].tips,
  );
});
