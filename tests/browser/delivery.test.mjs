// The ways the page reaches people: any host, one file, another browser, a small screen.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { readTree, sample } from "phylodpp";
import puppeteer from "puppeteer-core";
import sirv from "sirv";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { fromRoot, scratchFile } from "../api/support.mjs";
import { makeTree } from "../bench/shapes.mjs";
import {
  firstVisitBytes,
  headline,
  openSample,
  savedPicks,
  settled,
  showPane,
} from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const link = "#sample?v=2&example=mammalia&k=12&seed=5";
const mammals = await readTree(readFileSync(fromRoot("web/src/examples/ncbi-mammalia.nwk.gz")));
const linkedTips = (await sample(mammals, { k: 12, seed: 5 })).draws[0].tips;

async function listen(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("the site works under a sub-path", async (t) => {
  const files = sirv(fromRoot("dist"));
  const origin = await listen(t, (request, reply) => {
    request.url = request.url.startsWith("/a/b/") ? request.url.slice(4) : "/missing";
    files(request, reply);
  });
  assert.deepEqual(
    await savedPicks(await openSample(t, site, `${origin}/a/b/${link}`)),
    linkedTips,
  );
});

test("the one-file page works from disk, with no network", async (t) => {
  const copy = scratchFile("phylodpp.html", readFileSync(fromRoot("dist/phylodpp.html")));
  const page = await openSample(t, site, pathToFileURL(copy) + link, { offline: true });
  assert.deepEqual(await savedPicks(page), linkedTips);
  assert.equal(await page.getByRole("option", { name: "All life" }).count(), 0);
  for (const view of ["Learn", "Kernels"]) {
    await page.getByRole("link", { name: view, exact: true }).click();
    await page.locator("main:not(:has(.sample)) h1").waitFor();
  }
});

test("the policy stops a request to another origin", async (t) => {
  let requests = 0;
  const other = await listen(t, (_, reply) => reply.end(String(++requests)));
  const page = await site.open();
  t.after(() => page.close());
  await assert.rejects(page.evaluate((url) => fetch(url, { mode: "no-cors" }), other));
  assert.equal(requests, 0);
});

test("a first visit takes at most 600 kB", async () => {
  const bytes = await firstVisitBytes(site);
  assert.ok(bytes > 100_000 && bytes <= 600_000, `${bytes} bytes`);
});

test("a browser without the needed WebAssembly is told so", async (t) => {
  const page = await site.browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.goto(site.url);
  assert.match(await page.getByRole("alert").textContent(), /needs WebAssembly with SIMD/);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`every panel is accessible and fits, ${colorScheme} at ${width} pixels`, async (t) => {
    const options = { colorScheme, viewport: { width, height: 800 } };
    const page = await openSample(t, site, "#sample?example=simulated", options);
    assert.equal(await headline(page), "12 of 90 tips");
    await showPane(page, "Settings");
    for (const fold of await page.locator(".sidebar summary").all()) await fold.click();
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await showPane(page, "Details");
    for (const tab of await page.locator(".sample-panel > .tabs input").all()) {
      await tab.click();
      await settled(page);
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  });
}

const firefox = findProgram(["firefox-esr", "firefox"]);

test("Firefox gives the same tips for the same seed", { skip: !firefox }, async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const shownPicks = async (words) => {
    await page.waitForFunction(
      (wanted) => document.querySelector("h2")?.textContent === wanted,
      {},
      words,
    );
    await page.waitForSelector("canvas[aria-busy=false]");
    await page.waitForSelector("td");
    return page.$$eval("td:first-child", (cells) => cells.map((cell) => cell.textContent));
  };
  await page.goto(site.url + link);
  assert.deepEqual(await shownPicks("12 of 6,048 tips"), linkedTips);

  const yule = makeTree("yule", 5000);
  await (await page.$("input[name=tree]")).uploadFile(scratchFile("yule.nwk", yule));
  const shown = await shownPicks("12 of 5,000 tips");
  const seed = await page.$eval(".summary-title .hint", (summary) =>
    Number(summary.textContent.match(/seed\s(\d+)/)[1]),
  );
  assert.deepEqual(shown, (await sample(await readTree(yule), { k: 12, seed })).draws[0].tips);
});
