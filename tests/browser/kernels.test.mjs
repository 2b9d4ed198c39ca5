import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { cli, fromRoot } from "../api/support.mjs";
import { choose, openSample, sampleWith, savedPicks } from "./sample-support.mjs";
import { assertAccessible, downloaded, startSite } from "./support.mjs";

const site = await startSite();
after(() => site.close());

const example = (name) => fromRoot(`web/src/kernels/examples/${name}`);

/** A job starts a frame or two after the change that calls for it. */
async function settled(page) {
  for (let frame = 0; frame < 4; frame++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector('.findings[aria-busy="false"] .chart svg');
}

async function openJob(job, options) {
  const page = await site.open(`#kernels?job=${job}`, options);
  await settled(page);
  return page;
}

const give = (page, slot, name, content) =>
  page.setInputFiles(`input[name=${slot}]`, {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });

async function saved(page, name) {
  return String((await downloaded(page, () => page.getByRole("button", { name }).click())).bytes);
}

const species = example("species.nwk");
const withTraits = [species, "--metadata", example("traits.csv"), "--seed", "1"];
const genes = [species, "--profiles", example("genes.csv"), "--labels", example("functions.csv")];
const posterior = [example("posterior.nwk.gz"), "--trees", "--burnin", "0.1"];

for (const [job, button, command] of [
  ["place", "Coordinates", ["pca", species]],
  ["agree", "Scores (TSV)", ["cca", ...withTraits, "--traits", "body_size", "--scores"]],
  ["predict", "Predictions", ["svm", ...withTraits, "--label", "diet"]],
  ["genes", "Predicted functions", ["svm", ...genes, "--seed", "1"]],
  ["trees", "8 diverse trees", ["diverse", ...posterior, "-k", "8", "--seed", "1", "--newick"]],
]) {
  test(`the ${job} example fits a phone and saves what the command line prints`, async () => {
    const page = await openJob(job, { viewport: { width: 390, height: 800 } });
    assert.equal(await saved(page, button), cli(command).stdout);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await assertAccessible(page);
    const savers = await page.getByRole("button", { name: /^Save .*svg$/ }).all();
    assert.equal(savers.length, job === "genes" ? 1 : 2);
    for (const saver of savers) {
      const svg = String((await downloaded(page, () => saver.click())).bytes);
      assert.match(svg, /^<svg xmlns=.*<\/text>/s);
      assert.doesNotMatch(svg, /var\(|currentColor|NaN/);
    }
    assert.deepEqual(page.problems, []);
    await page.close();
  });
}

test("the verdict follows the choice of trait or second tree", async () => {
  const page = await openJob("agree");
  await page.getByText("“body_size” follows the tree.").waitFor();
  await page.getByLabel("Trait", { exact: true }).selectOption("noise");
  await page.getByText("No sign that “noise” follows").waitFor();
  await page.getByLabel("Compare the tree with").selectOption("otherTree");
  await page.getByText("The trees agree").waitFor();
  await page.close();
});

test("clicking a gene lists its neighbours", async () => {
  const page = await openJob("genes");
  await page.locator(".chart circle").nth(30).click({ force: true, delay: 100 });
  const gene = await page.getByLabel("To the gene").inputValue();
  assert.notEqual(gene, "gene001");
  const command = ["nearest", ...genes.slice(0, 3), "--to", gene];
  await page.getByRole("cell", { name: cli(command).stdout.split(/\s/)[2] }).waitFor();
  await page.close();
});

test("the user's files replace the example, stay text, and outlast a bad file", async () => {
  const page = await openJob("predict");
  await give(page, "tree", "mine.nwk", "((a,b,c,'<b>d</b>'),(e,f,g,h));");
  await page.getByText("Choose or drop a file for: table of traits").waitFor();
  await give(
    page,
    "traits",
    "mine.csv",
    "id;host\na;<i>pig\nb;<i>pig\nc;<i>pig\ne;cow\nf;cow\ng;cow\n",
  );
  const row = page.getByRole("row", { name: "<b>d</b> <i>pig" });
  await row.waitFor();

  await give(page, "tree", "broken.nwk", "((a,b),c");
  await page.getByRole("alert").filter({ hasText: "broken.nwk" }).waitFor();
  await settled(page);
  await row.waitFor();
  assert.deepEqual(page.problems, []);
  await page.close();
});

test("a setting that cannot work gets a message, and changing it recovers", async () => {
  const page = await openJob("trees");
  await give(page, "trees", "run.trees.gz", readFileSync(example("posterior.nwk.gz")));
  await page.getByLabel("Similarity of trees").selectOption("nni");
  await page.getByRole("alert").filter({ hasText: "at most 8 tips" }).waitFor();
  await page.getByLabel("Similarity of trees").selectOption("path");
  await settled(page);
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.close();
});

test("the Sample view's tree, table and shown draw carry over", async (t) => {
  const page = await openSample(t, site);
  const visit = (view) => page.getByRole("link", { name: view }).click();
  await visit("Kernels");
  await settled(page);
  await visit(/^Sample$/);
  await page.getByLabel("Tips to pick").waitFor();
  await choose(page, "tree", species);
  await choose(page, "metadata", example("traits.csv"));
  await sampleWith(page, { k: 7, draws: 2 });
  await page.locator(".draw-picker input").fill("2");
  const picks = await savedPicks(page);
  await visit("Kernels");
  await page.getByText("the sample of 7").waitFor();
  const bold = [...(await saved(page, "sample-tree.svg")).matchAll(/"bold"[^>]*>([^<]*)/g)];
  assert.deepEqual(
    bold.map(([, name]) => name),
    picks,
  );
  const plot = await saved(page, "tips-pca.svg");
  assert.equal(plot.match(/<circle/g).length, 120 + 7);
  assert.match(plot, />the sample of 7</);
  await visit("Predict a class");
  assert.equal(
    await saved(page, "Predictions"),
    cli(["svm", ...withTraits, "--label", "diet"]).stdout,
  );
});

test("sites of an alignment are compared under the chosen model", async () => {
  const page = await openJob("genes");
  await page.getByLabel("What to compare").selectOption("site");
  await page.getByText("Model of change").click();
  await page.getByLabel("Or a rate").fill("0.3");
  await page.getByLabel("Patterns keep all").check();
  const model = ["--rate", "0.3", "--whole-families", "--variable"];
  const sites = [species, "--alignment", example("alignment.fasta.gz"), ...model];
  await settled(page);
  assert.equal(await saved(page, "Coordinates"), cli(["pca", ...sites]).stdout);
  assert.deepEqual(page.problems, []);
  await page.close();
});
