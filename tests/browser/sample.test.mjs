// The main job, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { readTree, sample, tipNames } from "phylodpp";
import { fromRoot, scratchFile } from "../api/support.mjs";
import { makeTree } from "../bench/shapes.mjs";
import {
  choose,
  drop,
  headline,
  openSample,
  pickPixels,
  sampleWith,
  saved,
  savedPicks,
  settled,
  unfold,
} from "./sample-support.mjs";
import { startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const yule = makeTree("yule", 1400);
const yuleFile = scratchFile("yule.nwk", yule);
const yuleTree = await readTree(yule);

test("the page opens on a sampled example, and its link repeats the draw", async (t) => {
  const page = await openSample(t, site);
  assert.match(await headline(page), /^\d+ of \d+ tips$/);
  assert.ok((await pickPixels(page)) > 500);
  const first = await savedPicks(page);
  await page.getByRole("button", { name: "Sample", exact: true }).click();
  await settled(page);
  const second = await savedPicks(page);
  assert.notDeepEqual(second, first);
  await page.reload();
  await settled(page);
  assert.deepEqual(await savedPicks(page), second);
});

test("one seed gives the same tips in the page and in Node", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", yuleFile);
  for (const method of ["exact", "chain", "uniform", "max-pd", "medoids"]) {
    await sampleWith(page, { k: 25, seed: 7, method });
    const [{ tips }] = (await sample(yuleTree, { k: 25, seed: 7, method })).draws;
    assert.deepEqual(await savedPicks(page), tips, method);
  }
  assert.deepEqual(
    tipNames(await readTree(await saved(page, "picks.nwk"))),
    await savedPicks(page),
  );
  assert.doesNotMatch(page.url(), /example|seed/);
});

test("draws shared among workers equal those of one", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", yuleFile);
  await sampleWith(page, { k: 10, seed: 3, draws: 41 });
  const { draws } = await sample(yuleTree, { k: 10, seed: 3, draws: 41 });
  for (const number of [1, 2, 21, 22, 41]) {
    await page.locator(".draw-picker input").fill(String(number));
    assert.deepEqual(await savedPicks(page), draws[number - 1].tips);
  }
});

test("a tree can be dropped or pasted", async (t) => {
  const page = await openSample(t, site);
  await drop(page, { "four.nwk": "((A,B),(C,D));" });
  assert.equal(await headline(page), "2 of 4 tips");
  await page.getByRole("button", { name: "Paste" }).click();
  await page.getByRole("textbox", { name: "Text", exact: true }).fill("(A,B,(C,D,E));");
  await page.getByRole("button", { name: "Use this text" }).click();
  await settled(page);
  assert.equal(await headline(page), "2 of 5 tips");
});

test("bad input gets a message, and what was loaded stays", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", yuleFile);
  const before = await savedPicks(page);
  const faults = [
    ["((A,B),\n(C,D:x));", /bad\.nwk.*line 2/is],
    ["", /empty/],
  ];
  for (const [content, cause] of faults) {
    await choose(page, "tree", scratchFile("bad.nwk", content));
    assert.match(await page.getByRole("alert").textContent(), cause);
  }
  await sampleWith(page, { k: 5000 });
  assert.match(await page.getByRole("alert").textContent(), /5,?000.*1,400|1,400.*5,?000/);
  await page.getByLabel("Tips to pick").fill(String(before.length));
  assert.deepEqual(await savedPicks(page), before);
  await sampleWith(page, { k: 9 });
  assert.equal(await headline(page), "9 of 1,400 tips");
});

test("endless work can be cancelled without losing the tree", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", scratchFile("long.nwk", `(${"a".repeat(60)}!,B,C,D);`));
  await unfold(page, "Keep and exclude");
  await page.getByLabel("Names that match a pattern").fill("^(a|a)*$");
  await page.getByRole("button", { name: "Sample", exact: true }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByLabel("Names that match a pattern").fill("^B$");
  await sampleWith(page, { k: 1 });
  assert.deepEqual(await savedPicks(page), ["B"]);
});

test("names stay text in the page and in the picture's file", async (t) => {
  const page = await openSample(t, site);
  const name = "<img src=x onerror=a()>&";
  await choose(page, "tree", scratchFile("names.nwk", `(('${name}',B)'<b>clade</b>',C);`));
  await sampleWith(page, { k: 3 });
  await page.getByRole("radio", { name: "Outline" }).click();
  await page.locator(".outline text", { hasText: "<b>clade</b>" }).waitFor();
  await page.getByRole("combobox", { name: "Find" }).fill("<img");
  await page.getByRole("option", { name }).click();
  await page.getByRole("radio", { name: "Picks" }).click();
  await page.getByRole("cell", { name }).waitFor();
  assert.equal(await page.locator("main :is(img, b)").count(), 0);
  const texts = await page.evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...parsed.querySelectorAll("text")].map((text) => text.textContent);
    },
    String(await saved(page, "picture.svg")),
  );
  assert.ok(texts.includes(name));
  assert.equal(String((await saved(page, "picture.png")).subarray(1, 4)), "PNG");
});

test("a saved picture has its names whole, in either layout", async (t) => {
  const page = await openSample(t, site);
  const name = `A/Wisconsin/588/2019|${"EPI_ISL_404527|".repeat(7)}end`;
  await choose(page, "tree", scratchFile("long.nwk", `(('${name}':9,B:1):1,C:1);`));
  for (const layout of ["Rectangular", "Radial"]) {
    await page.getByRole("radio", { name: layout }).click();
    assert.ok(String(await saved(page, "picture.svg")).includes(`>${name}<`), layout);
  }
});

test("search, the outline and the picture lead to tips and clades", async (t) => {
  const page = await openSample(t, site);
  await page.getByLabel("Examples").selectOption("primates");
  await settled(page);
  await page.getByRole("combobox", { name: "Find" }).fill("homo sap");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Keep", exact: true }).click();
  await sampleWith(page, { k: 1 });
  assert.deepEqual(await savedPicks(page), ["Homo_sapiens"]);

  await page.getByRole("radio", { name: "Outline" }).click();
  const clade = page.getByRole("button", { name: /^Homininae/ });
  const tip = page.locator(".outline").getByRole("button", { name: "Homo_sapiens, picked" });
  await clade.click();
  await tip.waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await tip.waitFor();
  await page.getByRole("button", { name: "Use only this clade" }).click();
  await settled(page);
  const primates = readFileSync(fromRoot("web/src/examples/ncbi-primates.nwk"));
  const { tips } = await readTree(primates, { clade: "Homininae" });
  assert.equal(await headline(page), `1 of ${tips} tips`);
});

test("trees of 800,000 tips and more are sampled and drawn", async (t) => {
  const page = await openSample(t, site);
  await page.getByLabel("Tips to pick").fill("1000");
  const trees = [
    [fromRoot("web/src/examples/ncbi-life.nwk.gz"), "799,214"],
    [scratchFile("outbreak.nwk", makeTree("outbreak", 1e6)), "1,000,000"],
    [scratchFile("star.nwk", makeTree("star", 1e6)), "1,000,000"],
    [scratchFile("caterpillar.nwk", makeTree("caterpillar", 1e5)), "100,000"],
  ];
  for (const [path, tips] of trees) {
    await choose(page, "tree", path);
    assert.equal(await headline(page), `1,000 of ${tips} tips`);
    const whole = await pickPixels(page);
    assert.ok(whole > 500);
    await page.getByRole("radio", { name: "Outline" }).click();
    await page.locator(".outline-row").first().waitFor();
    assert.ok((await page.locator(".outline-row").count()) > 10);
    for (let step = 0; step < 6; step++) await page.locator("canvas").press("+");
    await settled(page);
    assert.notEqual(await pickPixels(page), whole);
  }
});
