// Nothing is lost, and what is shown is current.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { readMetadata, readTree, sample } from "phylodpp";
import { scratchFile } from "../api/support.mjs";
import {
  choose,
  drop,
  headline,
  openSample,
  press,
  sampleWith,
  saved,
  savedPicks,
  settled,
  unfold,
} from "./sample-support.mjs";
import { startSite } from "./support.mjs";
import { countries, newick, seedShown, shownFile, tableOf } from "./workspace-support.mjs";

const site = await startSite();
after(site.close);

const treeFile = scratchFile("mine.nwk", newick);
const tree = await readTree(newick);
const goTo = (page, view) => page.getByRole("link", { name: view, exact: true }).click();
const downloadButton = (page) => page.getByRole("button", { name: "Download", exact: true });

function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("Back and Forward keep the user's tree and its picks", async (t) => {
  const page = await openSample(t, site);
  await goTo(page, "Learn");
  await goTo(page, "Sample");
  await choose(page, "tree", treeFile);
  const picks = await savedPicks(page);
  for (const move of ["goBack", "goForward"]) {
    await page[move]();
    await page[move]();
    await settled(page);
    assert.equal(await shownFile(page), "mine.nwk");
    assert.deepEqual(await savedPicks(page), picks);
    assert.doesNotMatch(page.url(), /example/);
  }
});

test("an example or a pasted link in place of the user's work can be undone", async (t) => {
  const page = await openSample(t, site);
  await drop(page, { "mine.nwk": newick, "mine.csv": tableOf(countries) });
  await sampleWith(page, { k: 3 });
  const rows = await saved(page, "picks.metadata.tsv");
  const acts = [
    () => page.getByLabel("Examples").selectOption("primates"),
    () => page.evaluate(() => location.assign("#sample?example=primates&k=5")),
  ];
  for (const act of acts) {
    await act();
    await page.getByRole("heading", { name: "of 485 tips" }).waitFor();
    await press(page, "Undo");
    assert.equal(await headline(page), "3 of 12 tips");
    assert.deepEqual(await saved(page, "picks.metadata.tsv"), rows);
  }
  await press(page, "Redo");
  assert.equal(await headline(page), "5 of 485 tips");
});

test("arrow keys on a menu take nothing until Enter", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", treeFile);
  const menu = page.getByLabel("Examples");
  for (const key of ["ArrowDown", "ArrowDown", "End", "Home", "P"]) await menu.press(key);
  await settled(page);
  assert.equal(await shownFile(page), "mine.nwk");
  await menu.press("Enter");
  await settled(page);
  assert.equal(await shownFile(page), "Primates");
});

test("leaving asks only where work would go, and only the theme is stored", async (t) => {
  const page = await openSample(t, site);
  await sampleWith(page, { k: 5 });
  assert.equal(await asksBeforeLeaving(page), false);
  await choose(page, "tree", treeFile);
  assert.equal(await asksBeforeLeaving(page), true);
  await page.getByLabel("Examples").selectOption("paper");
  await settled(page);
  assert.equal(await asksBeforeLeaving(page), true);
  await press(page, "Undo");
  await saved(page, "Download all");
  assert.equal(await asksBeforeLeaving(page), false);

  await press(page, "Use dark colours");
  await page.reload();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  const stored = await page.evaluate(async () => [
    { ...localStorage },
    sessionStorage.length,
    await indexedDB.databases(),
    document.cookie,
  ]);
  assert.deepEqual(stored, [{ "phylodpp.theme": "dark" }, 0, [], ""]);
});

test("a file that changes on disk stays as it was opened", async (t) => {
  const page = await openSample(t, site);
  const path = scratchFile("changing.nwk", newick);
  await choose(page, "tree", path);
  const picks = await savedPicks(page);
  writeFileSync(path, "(X,Y);");
  await page.getByLabel("Examples").selectOption("paper");
  await settled(page);
  await press(page, "Undo");
  assert.deepEqual(await savedPicks(page), picks);
});

test("a table that comes before its tree waits for it", async (t) => {
  const page = await openSample(t, site);
  await drop(page, { "mine.csv": tableOf(countries) });
  assert.match(await page.getByRole("alert").textContent(), /mine\.csv.*kept until/);
  await drop(page, { "other.nwk": "((X,Y),Z);" });
  await page.getByText("waits for its tree").waitFor();
  await drop(page, { "mine.nwk": newick });
  assert.match(String(await saved(page, "picks.metadata.tsv")), /\tcountry\t/);
  assert.equal(await page.getByText("waits for").count(), 0);
});

test("a change of settings or table is followed at once, with the same seed", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", treeFile);
  const seed = await seedShown(page);
  await page.getByLabel("Tips to pick").fill("4");
  assert.deepEqual(await savedPicks(page), sample(tree, { k: 4, seed }).draws[0].tips);

  await drop(page, { "first.csv": tableOf(countries) });
  await unfold(page, "Metadata");
  await page.getByLabel("Weights", { exact: true }).selectOption("quality");
  const corrected = tableOf(
    countries.map(() => "Fiji"),
    (tip) => 1000 ** (tip % 2),
  );
  await drop(page, { "corrected.csv": corrected });
  const metadata = await readMetadata(tree, corrected);
  assert.deepEqual(
    await savedPicks(page),
    sample(tree, { k: 4, seed, weight: "quality", metadata }).draws[0].tips,
  );
  assert.equal(String(await saved(page, "picks.metadata.tsv")).match(/Fiji/g).length, 4);
});

test("picks that no longer fit the settings are marked, and cannot be downloaded", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=3");
  await page.getByLabel("Tips to pick").fill("30");
  await page.getByText("out of date").waitFor();
  assert.ok(await downloadButton(page).isDisabled());
  assert.ok(await page.getByRole("button", { name: "Copy link" }).isDisabled());
  await page.getByLabel("Tips to pick").fill("3");
  await settled(page);
  assert.equal(await page.locator(".workspace-status > *").count(), 0);
  assert.ok(await downloadButton(page).isEnabled());
});

test("a slow run is not repeated unasked", async (t) => {
  const page = await openSample(t, site, "#sample?example=paper&k=3");
  // The page's clock gains a minute at each look, so the next run seems slow.
  await page.evaluate(() => {
    let looks = 0;
    performance.now = () => 60_000 * ++looks;
  });
  await press(page, "Sample");
  await page.evaluate(() => delete performance.now);
  const seed = await seedShown(page);
  await page.getByLabel("Tips to pick").fill("2");
  await page.getByText("out of date").waitFor();
  assert.ok(await downloadButton(page).isDisabled());
  await press(page, "Update");
  assert.deepEqual([await headline(page), await seedShown(page)], ["2 of 7 tips", seed]);
});

test("a bug is called a bug, and bad input is not", async (t) => {
  const page = await openSample(t, site);
  await drop(page, { "bad.nwk": "((A,B);" });
  assert.doesNotMatch(await page.getByRole("alert").textContent(), /bug/);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      TextDecoder.prototype.decode = () => {
        throw new TypeError("broken on purpose");
      };
    });
  }
  await page.locator("input[name=tree]").setInputFiles(treeFile);
  await page
    .getByRole("alert")
    .getByText(/is a bug.*broken on purpose/)
    .waitFor();
});
