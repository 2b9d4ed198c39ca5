// Links to examples, and the titles of the views.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fromRoot } from "../api/support.mjs";
import { headline, openSample, press, savedPicks, settled } from "./sample-support.mjs";
import { startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

/** Addresses that the first release wrote, with the picks that it showed. */
const firstLinks = JSON.parse(readFileSync(fromRoot("tests/data/first-links.json")));

async function paste(page, hash) {
  await page.evaluate((address) => location.assign(address), hash);
  await settled(page);
}

test("links of the first release repeat their picks, and so do the links that replace them", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper");
  const other = await openSample(t, site, "#sample?example=paper");
  for (const [link, picks] of Object.entries(firstLinks)) {
    await paste(page, link);
    const shown = (await savedPicks(page)).join(" ");
    const notice = await page.locator(".workspace-status").textContent();
    // That release drew wrongly under limits per group.
    if (link.includes("PerGroup")) assert.match(notice, /picks may differ/);
    else assert.deepEqual([shown, notice], [picks, ""], link);
    const { hash } = new URL(page.url());
    assert.match(hash, /\bv=2\b/);
    await paste(other, hash);
    assert.equal((await savedPicks(other)).join(" "), shown, hash);
  }
});

test("an old link keeps its method, and pins nothing onto the next tree", async (t) => {
  const page = await openSample(t, site, "#sample?example=eukaryota&k=24&seed=1");
  assert.match(await page.locator(".summary-title").textContent(), /k-DPP/);
  await page.locator("input[name=tree]").setInputFiles(fromRoot("web/src/examples/paper.nwk"));
  await settled(page);
  assert.match(await page.locator(".summary-title").textContent(), /spread/i);
});

test("a link carries numbers, words, flags, several columns, a clade and the draw", async (t) => {
  const queries = [
    "example=simulated&node=1&k=4&draws=3&seed=2&draw=2",
    "example=simulated&k=5&method=medoids&radius=0.2&binary=true&seed=2",
    "example=simulated&k=9&groupBy=region,year&maxPerGroup=1&seed=2",
    "example=oversampled&k=7&groupBy=place&shares=even&minDate=2021-06&seed=2",
  ];
  const page = await openSample(t, site, "#sample?example=paper");
  const sorted = (query) => [...new URLSearchParams(query)].sort();
  for (const query of queries) {
    await paste(page, `#sample?v=2&${query}`);
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
    assert.deepEqual(sorted(page.url().split("?")[1]), sorted(`v=2&${query}`));
  }
});

test("a link without k takes the example's, unless its limits decide the size", async (t) => {
  const page = await openSample(t, site, "#sample?example=simulated&seed=1");
  assert.equal(await headline(page), "12 of 90 tips");
  await paste(page, "#sample?v=2&example=oversampled&groupBy=place&maxPerGroup=1&seed=1");
  assert.equal(await headline(page), "7 of 300 tips");
});

test("a link that cannot be followed says why", async (t) => {
  const page = await openSample(t, site, "#sample?v=2&example=dragons");
  assert.match(await page.getByRole("alert").textContent(), /no example "dragons"/);
  const before = await headline(page);
  await paste(page, "#sample?v=3&example=paper&k=2");
  assert.match(await page.getByRole("alert").textContent(), /later/);
  assert.equal(await headline(page), before);
});

test("without a clipboard, Copy link shows the link selected", async (t) => {
  const page = await openSample(t, site);
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await press(page, "Copy link");
  const selected = await page.evaluate(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });
  assert.equal(selected, page.url());
});

test("each view and step has its own title", async (t) => {
  const page = await openSample(t, site);
  const titles = [await page.title()];
  for (const hash of ["#learn?step=1", "#learn?step=2", "#kernels", "#kernels?job=agree"]) {
    await page.evaluate((address) => location.assign(address), hash);
    await page.waitForFunction((before) => !before.includes(document.title), titles);
    titles.push(await page.title());
  }
  assert.equal(new Set(titles).size, 5);
});
