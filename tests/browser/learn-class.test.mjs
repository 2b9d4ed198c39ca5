// The lesson as a class meets it: its opening, its close, and what it remembers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratchFile } from "../api/support.mjs";
import { copiedLink, goToStep, openStep, readouts, set, texts } from "./learn-support.mjs";
import { answered, choose, openSample } from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

async function press(page, ...names) {
  for (const name of names) await page.getByRole("button", { name, exact: true }).click();
  await answered(page);
}

async function learnWith(t, newick, step) {
  const page = await openSample(t, site);
  await choose(page, "tree", scratchFile("mine.nwk", newick));
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await goToStep(page, step);
  await set(page, "Tree", "own");
  return page;
}

test("the lesson opens with picks by hand, which are scored and set against the methods", async (t) => {
  const page = await openStep(site, t, "#learn");
  await press(page, "Human", "Chimpanzee");
  assert.equal((await readouts(page))[0], "109");
  await page.getByText("Click 3 more names").waitFor();
  await press(page, "Chimpanzee", "Ghost shark", "Cod", "Coelacanth", "Clawed frog");
  const [uniform, , , , best] = await texts(page, ".standings tbody td");
  assert.match(uniform, /^You beat (19\d|200) of 200$/);
  assert.equal(best, "446, as you have");
  await assertAccessible(page);

  const mine = await texts(page, ".tip.on");
  await press(page, "Show the most representative set");
  assert.notDeepEqual(await texts(page, ".tip.on"), mine);
  await press(page, "Back to mine");
  assert.deepEqual(await texts(page, ".tip.on"), mine);
  assert.deepEqual(await texts(await openStep(site, t, await copiedLink(page)), ".tip.on"), mine);
});

test("an oversampled clade takes the uniform picks, and the close shows what helps", async (t) => {
  const page = await openStep(site, t, "#learn?step=bias");
  assert.deepEqual(await readouts(page), ["72%", "3.6", "2.6"]);
  await set(page, "Strains of mouse (invented)", 0);
  assert.deepEqual((await readouts(page)).slice(0, 2), ["4.2%", "0.2"]);

  await goToStep(page, "spread");
  assert.deepEqual(await readouts(page), ["× 1", "× 50", "× millions"]);
  await goToStep(page, "choose");
  const column = async (place) =>
    (await texts(page, `.standings tbody td:nth-child(${place})`)).map(Number);
  const [uniform, paper, spread, maxPd, balanced, medoids] = await column(2);
  assert.ok(Math.max(uniform, paper) < spread && spread < maxPd);
  assert.ok(medoids < balanced && balanced <= maxPd);
  const distances = await column(3);
  assert.equal(Math.min(...distances), distances.at(-1));
});

test("a link to the paper's first step need not name it", async (t) => {
  const page = await openStep(site, t, "#learn?tips=1-2-3");
  assert.equal((await readouts(page))[0], "18");
});

test("a step's last change outlasts its own tab, other steps, other views and Back", async (t) => {
  const page = await openStep(site, t, "#learn?step=3&k=2");
  const k = page.getByLabel("Tips in a set (k)");
  const click = (name) => page.getByRole("link", { name }).first().dispatchEvent("click");
  for (const [value, leaveAndReturn] of [
    ["4", () => click("3 Repulsion")],
    ["5", () => click(/^Sample$/).then(() => click("Learn"))],
    ["6", () => click("4 Mixing").then(() => click("3 Repulsion"))],
    ["1", () => click("4 Mixing").then(() => page.goBack())],
  ]) {
    await k.fill(value);
    await leaveAndReturn();
    await page.getByRole("heading", { name: "Diverse sets are likelier" }).waitFor();
    await answered(page);
    assert.equal(await k.inputValue(), value);
  }
  await page.evaluate(() => location.assign("#learn?step=3&k=4"));
  await page.getByRole("heading", { name: "All 35 sets of 4 tips" }).waitFor();
});

test("species of one genus are told apart, and their settings last", async (t) => {
  const species = [
    "melanogaster",
    "simulans",
    "sechellia",
    "yakuba",
    "erecta",
    "virilis",
    "miranda",
    "suzukii",
    "obscura",
  ];
  const newick = `${species.map((name) => `Drosophila_${name}`).reduce((inner, tip) => `(${inner},${tip})`)};`;
  const page = await learnWith(t, newick, 1);
  assert.deepEqual(
    await texts(page, ".tip"),
    species.map((name) => `D. ${name}`),
  );
  await press(page, "D. simulans");
  const picked = await texts(page, ".tip.on");

  await goToStep(page, 2);
  const outlined = page.locator('[aria-label="Shared ancestors"] .outlined span');
  assert.deepEqual(await outlined.allTextContents(), ["8", "1"]);
  for (const entry of await outlined.all()) assert.ok((await entry.boundingBox()).width > 8);
  await goToStep(page, 1);
  assert.deepEqual(await texts(page, ".tip.on"), picked);
  assert.equal(new URL(page.url()).hash, "#learn?step=1");
});

test("on a ladder of numbered tips, no clade has a tip's label or covers another", async (t) => {
  const tips = Array.from({ length: 32 }, (_, tip) => tip + 1);
  const page = await learnWith(t, `${tips.reduce((inner, tip) => `(${inner},${tip})`)};`, 1);
  assert.equal(new Set(await texts(page, ".cladogram :is(.tip, .clade)")).size, 63);
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const circles = await page
      .locator(".clade")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    for (const [place, circle] of circles.slice(1).entries())
      assert.ok(circle.left >= circles[place].right);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("the worksheet prints alone on two pages, with answers only for the teacher", async (t) => {
  const page = await openStep(site, t, "#learn?step=worksheet", { colorScheme: "dark" });
  await assertAccessible(page);
  assert.equal((await texts(page, ".answer")).join(""), "");
  await page.getByLabel("Teacher’s copy").check();
  await page.getByText("109 and 200.").waitFor();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.getByRole("navigation").count(), 0);
  assert.equal(
    await page.locator(".sheet h2").evaluate((each) => getComputedStyle(each).color),
    "rgb(0, 0, 0)",
  );
  for (const format of ["A4", "Letter"]) {
    assert.equal(String(await page.pdf({ format })).match(/\/Type \/Page\b/g).length, 2);
  }
});
