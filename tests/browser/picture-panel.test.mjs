// The search, the selection and the panel beside the picture, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { find, legendOf, openWith, selectionOf } from "./picture-support.mjs";
import { press, sampleWith, settled } from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const tips = Array.from({ length: 130 }, (_, tip) => `t${tip}`);
const star = `(${tips.map((name, tip) => `${name}:${1 + tip}`)});`;
const countries = [
  "id,country",
  ...tips.map((name, tip) => `${name},${tip < 120 ? "Brazil" : "Peru"}`),
];
const clades = "((A:1,B:2,C:2)Left:9,((D:1,E:2)Inner:9,F:30):1);";
const ages = ["id,age", "A,9", "B,1", "C,1", "D,100", "E,1", "F,20"];

const box = (page) => page.getByRole("combobox", { name: "Find" });
const options = (page) => page.getByRole("listbox", { name: "Matches" }).getByRole("option");
const rowsOf = async (page, label) =>
  (await page.getByRole("table", { name: label }).locator("tbody tr").allInnerTexts()).map((row) =>
    row.trim().replace(/\s+/g, " "),
  );

async function showTab(page, name) {
  await page.getByRole("radio", { name, exact: true }).click();
  await settled(page);
}

test("search covers the table, reaches every match, and closes on Escape", async (t) => {
  const page = await openWith(t, site, star, countries);
  await box(page).fill("brazil");
  await page.getByText("120 matches").waitFor();
  await assertAccessible(page);
  for (let step = 0; step < 2; step++)
    await page
      .getByRole("button", { name: /^Show more/ })
      .click()
      .then(() => settled(page));
  assert.equal(await options(page).count(), 120);
  await options(page).last().click();
  await settled(page);
  assert.match(await selectionOf(page).textContent(), /^t119 .*countryBrazil/);
  assert.ok((await legendOf(page)).includes("matches “brazil”"));

  await box(page).fill("t");
  await settled(page);
  for (let step = 0; step < 14; step++)
    await box(page)
      .press("PageDown")
      .then(() => settled(page));
  await box(page).press("Enter");
  await settled(page);
  assert.match(await selectionOf(page).textContent(), /^t129 /);

  await box(page).fill("peru");
  await options(page).first().waitFor();
  await box(page).press("Escape");
  assert.equal(await options(page).count(), 0);
  await box(page).press("Escape");
  await settled(page);
  assert.deepEqual(await legendOf(page), ["picked"]);
});

test("on a phone, a tap on the third match selects it and nothing under it", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await openWith(t, site, star, countries, phone);
  await box(page).fill("peru");
  await options(page).nth(2).tap();
  await settled(page);
  assert.match(await selectionOf(page).textContent(), /^t122 /);
  await press(page, "Figure");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the panel opens on the picks, with what they stand for and their tree", async (t) => {
  const page = await openWith(t, site, clades, ages);
  await sampleWith(page, { k: 3, method: "medoids" });
  assert.deepEqual(await rowsOf(page, "Picks"), ["A 3 9", "D 2 100", "F 1 20"]);
  const middles = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all.map((one) => one.getBoundingClientRect()).map(({ top, bottom }) => (top + bottom) / 2),
      );
  const [rows, [guides]] = [await middles(".picks tbody tr"), await middles(".picks-tree .guides")];
  assert.equal(await page.locator(".picks-tree .branch").count(), 4);
  assert.ok(Math.abs(guides - rows[1]) < 2);

  await press(page, "age");
  assert.deepEqual(await rowsOf(page, "Picks"), ["D 2 100", "F 1 20", "A 3 9"]);
  assert.equal(await page.locator(".picks-tree").isVisible(), false);
  await press(page, "Back to the tree’s order");
  assert.equal(await page.locator(".picks-tree").isVisible(), true);
  await press(page, "D");
  assert.match(await selectionOf(page).textContent(), /^D picked/);
  await assertAccessible(page);
});

test("Groups shows clades, named or made by a click", async (t) => {
  const page = await openWith(t, site, clades);
  await sampleWith(page, { k: 3, method: "medoids" });
  await showTab(page, "Groups");
  assert.deepEqual(await rowsOf(page, "Shares"), [
    "Left 3 50% 1 33%",
    "Inner 2 33% 1 33%",
    "(other or none) 1 17% 1 33%",
  ]);
  await find(page, "Inner");
  await press(page, "Make a group");
  assert.match((await rowsOf(page, "Shares"))[0], /^Inner 2 33% 1 33%$/);
});

test("on the Chain tab, the selection tells of the chain's set", async (t) => {
  const page = await openWith(t, site, clades);
  await sampleWith(page, { k: 3, method: "exact" });
  await showTab(page, "Chain");
  await find(page, "Left");
  const seen = new Set();
  for (let step = 0; step < 200 && seen.size < 2; step++) {
    seen.add((await selectionOf(page).textContent()).match(/(\d) in the chain’s set/)[1]);
    await press(page, "Step");
  }
  assert.equal(seen.size, 2);
});
