// Constraints, scores, the panels and the files, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  diagnose,
  mixingBound,
  probabilities,
  readMetadata,
  readTree,
  sample,
  tipNames,
} from "phylodpp";
import { fromRoot, scratchFile } from "../api/support.mjs";
import {
  choose,
  headline,
  openSample,
  sampleWith,
  saved,
  savedPicks,
  settled,
  unfold,
} from "./sample-support.mjs";
import { downloaded, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const [treeFile, tableFile] = ["nwk", "csv"].map((kind) =>
  fromRoot(`web/src/examples/simulated.${kind}`),
);
const tree = await readTree(readFileSync(treeFile));
const metadata = await readMetadata(tree, readFileSync(tableFile));
const example = "#sample?example=simulated&seed=1";

async function openTab(page, name) {
  await page.getByRole("radio", { name, exact: true }).click();
  await settled(page);
}

function cellsOf(page, table) {
  return page
    .getByRole("table", { name: table })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

test("constraints reach the engine, and the settings file repeats the run", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", treeFile);
  await choose(page, "metadata", tableFile);
  for (const title of ["Keep and exclude", "Metadata", "Quotas"]) await unfold(page, title);
  await page.getByLabel("Names to keep").pressSequentially("sim_50\nsim_51\n");
  await page.getByRole("radio", { name: "Exclude" }).click();
  await page.getByLabel("By a metadata column").selectOption("region");
  await page.getByLabel("Add a value").selectOption("Islands");
  await page.getByLabel("Weights").selectOption("quality");
  await page.getByLabel("Group by").selectOption("region");
  await page.getByLabel("Most in each").fill("3");
  await sampleWith(page, { k: 11, seed: 4 });
  const { draws } = await sample(tree, {
    k: 11,
    seed: 4,
    keep: { names: ["sim_50", "sim_51"] },
    exclude: { where: [{ column: "region", value: "Islands" }] },
    weight: "quality",
    groupBy: "region",
    maxPerGroup: 3,
    metadata,
  });
  assert.deepEqual(await savedPicks(page), draws[0].tips);
  await openTab(page, "Groups");
  const picked = (await cellsOf(page, "Shares")).map((row) => Number.parseInt(row[2], 10));
  assert.deepEqual(picked.sort(), [0, 2, 3, 3, 3]);

  const settingsFile = scratchFile("settings.json", await saved(page, "settings.phylodpp.json"));
  const other = await openSample(t, site);
  await choose(other, "settings", settingsFile);
  assert.match(await other.getByRole("alert").textContent(), /different tree/);
  await other.getByLabel("Examples").selectOption("simulated");
  await settled(other);
  await choose(other, "settings", settingsFile);
  assert.deepEqual(await savedPicks(other), draws[0].tips);
});

test("each gauge leads to the method that does best on it", async (t) => {
  const page = await openSample(t, site, example);
  for (const [place, method] of ["max-pd", "medoids"].entries()) {
    const gauge = page.locator(".gauge").nth(place);
    await gauge.getByRole("button").click();
    await settled(page);
    assert.match(await gauge.textContent(), /best possible/);
    assert.deepEqual(await savedPicks(page), (await sample(tree, { k: 12, method })).draws[0].tips);
  }
});

test("the gauges follow weights and quotas, or say that they do not", async (t) => {
  const page = await openSample(t, site, `${example}&weight=quality`);
  const [diversity, distance] = await page.locator(".gauge").all();
  assert.match(await diversity.textContent(), /no account of your weights/);
  assert.equal(await diversity.getByRole("button").count(), 0);
  await distance.getByRole("button").click();
  await settled(page);
  assert.match(await distance.textContent(), /Weighted distance.*best possible/);

  await openTab(page, "Compare");
  await page.getByText("It takes no account of your weights.").waitFor();
  await page.getByRole("table", { name: "Scores" }).waitFor();

  await page.goto(`${site.url}${example}&groupBy=region&maxPerGroup=3`);
  await page.locator(".summary-title").getByText("Markov chain").waitFor();
  await settled(page);
  for (const [gauge, method, title] of [
    [diversity, "max-pd", "Most diverse set,"],
    [distance, "medoids", "Most representative set,"],
  ]) {
    await gauge.getByRole("button").click();
    await page.getByText(title).waitFor();
    const request = { k: 12, method, groupBy: "region", maxPerGroup: 3, metadata };
    assert.deepEqual(await savedPicks(page), sample(tree, request).draws[0].tips);
  }
});

test("Compare counts both methods' picks in each named clade", async (t) => {
  const page = await openSample(t, site, example);
  await openTab(page, "Compare");
  const rows = await cellsOf(page, "Picks in each");
  for (const [column, method] of [
    [1, "exact"],
    [2, "uniform"],
  ]) {
    const [{ indices }] = (await sample(tree, { k: 12, seed: 1, method })).draws;
    const shown = rows.find(([name]) => name.startsWith("Lineage_E"))[column];
    assert.equal(Number(shown), indices.filter((tip) => tip >= 44).length);
  }
  const chances = probabilities(tree, { k: 12, method: "exact" }).subarray(44);
  const expected = rows.find(([name]) => name.startsWith("Lineage_E"))[3];
  assert.equal(expected, chances.reduce((sum, chance) => sum + chance).toFixed(1));
});

test("a clicked clade can have limits of its own", async (t) => {
  const page = await openSample(t, site, example);
  for (const clade of ["Lineage_A", "Lineage_E"]) {
    await page.getByRole("combobox", { name: "Find" }).fill(clade);
    await page.getByRole("option", { name: clade }).click();
    await page.getByRole("region", { name: "Selection" }).getByText(clade).waitFor();
    await page.getByRole("button", { name: "Make a group" }).click();
  }
  await unfold(page, "Quotas");
  await page.getByLabel("Most in each").fill("0");
  await page.getByLabel("Treat one clade differently").selectOption({ index: 2 });
  await page.getByLabel("Least in Lineage_E").fill("47");
  await sampleWith(page);
  assert.match(await page.getByRole("alert").textContent(), /"Lineage_E" is 47, but only 46/);
  await page.getByLabel("Least in Lineage_E").fill("10");
  await sampleWith(page);
  const places = (await savedPicks(page)).map((name) => tipNames(tree).indexOf(name));
  assert.equal(places.filter((tip) => tip < 6).length, 0);
  assert.equal(places.filter((tip) => tip >= 44).length, 10);

  await page.getByRole("button", { name: "Remove Lineage_E" }).click();
  await sampleWith(page);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("Curve finds the smallest k that reaches a target", async (t) => {
  const page = await openSample(t, site, example);
  await openTab(page, "Curve");
  await page.getByLabel("Target").fill("60");
  await page.getByRole("button", { name: "Pick those" }).first().click();
  await settled(page);
  const k = Number.parseInt(await headline(page), 10);
  const share = async (size) =>
    (await sample(tree, { k: size, method: "max-pd" })).draws[0].pd / tree.totalLength;
  assert.ok((await share(k)) >= 0.6 && (await share(k - 1)) < 0.6);
});

test("the chain steps, plays and restarts", async (t) => {
  const page = await openSample(t, site, example);
  await openTab(page, "Chain");
  await page.getByRole("button", { name: "Step" }).click();
  await page.getByRole("heading", { name: "Step 1", exact: true }).waitFor();
  await page.getByLabel("Speed").press("End");
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("heading", { name: /Step \d+,\d{3}/ }).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Restart" }).click();
  await page.getByRole("heading", { name: "Step 0" }).waitFor();
  await page.getByRole("button", { name: "Check that it mixes" }).click();
  const shown = await page.getByRole("row", { name: "R-hat" }).locator(".number").textContent();
  assert.ok(Math.abs(shown - diagnose(tree, { k: 12, seed: 1 }).rHat) < 1e-3);
  await page.getByText(diagnose(tree, { k: 12, seed: 1 }).verdictText).waitFor();

  await page.getByText("with the shared-ancestors kernel").waitFor();
  await unfold(page, "Method and seed");
  await page.getByLabel("Similarity (kernel)").selectOption("ancestors");
  await sampleWith(page);
  await page
    .getByText(`${Math.ceil(mixingBound(tree, 12)).toLocaleString("en")} steps are sure`)
    .waitFor();
});

test("a click on a name in the picture tells its nearest pick", async (t) => {
  const page = await openSample(t, site);
  await choose(page, "tree", scratchFile("three.nwk", "((A:1,B:2):5,C:9);"));
  await sampleWith(page, { k: 2, method: "max-pd" });
  const { width, height } = await page.locator("canvas").boundingBox();
  await page.locator("canvas").click({ position: { x: 0.67 * width, y: (height - 56) / 6 + 14 } });
  const selection = page.getByRole("region", { name: "Selection" });
  await selection.getByText("3 from the nearest pick, B").waitFor();
  assert.match(await selection.textContent(), /^A/);
});

test("colours come with a legend in the saved picture", async (t) => {
  const page = await openSample(t, site, example);
  for (const [choice, legend] of [
    ["chance", /Chance in %/],
    ["column:region", /region<.*North/],
  ]) {
    await page.getByLabel("Colour by").selectOption(choice);
    await settled(page);
    assert.match(String(await saved(page, "picture.svg")), legend);
  }
});

test("an own list is scored, and cuts down a FASTA file", async (t) => {
  const page = await openSample(t, site, example);
  await choose(page, "own", scratchFile("typo.txt", "sim_03\nsim_7x\n"));
  assert.match(await page.getByRole("alert").textContent(), /sim_7x/);
  await choose(page, "own", scratchFile("mine.txt", "sim_70\r\nsim_03\r\n"));
  assert.equal(await headline(page), "2 of 90 tips");
  const fasta = scratchFile(
    "all.fasta",
    tipNames(tree)
      .map((name) => `>${name}\nACGT\n`)
      .join(""),
  );
  await page.getByRole("button", { name: "Download" }).click();
  const { bytes } = await downloaded(page, () =>
    page.locator("input[name=fasta]").setInputFiles(fasta),
  );
  assert.equal(String(bytes), ">sim_03\nACGT\n>sim_70\nACGT\n");
});
