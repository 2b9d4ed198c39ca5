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
    const page = await openJob(job, { viewport: { width: 360, height: 800 } });
    assert.equal(await saved(page, button), cli(command).stdout);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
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
  const gene = await page.getByLabel("Find a gene").inputValue();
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
  const row = page.getByRole("row", { name: "<b>d</b> <i>pig near" });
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

const visit = (page, name) => page.getByRole("link", { name }).click();

test("a tree, table and list opened in Kernels are those of Sample, and its draws come back", async () => {
  const page = await openJob("place");
  await give(page, "tree", "mine.nwk", readFileSync(species));
  await page.getByText("20 picks from Sample").waitFor();
  await give(page, "traits", "mine.csv", readFileSync(example("traits.csv")));
  await page.getByLabel("Colour the tips by").selectOption("diet");
  await page.locator(".scatter-legend", { hasText: "fruit" }).waitFor();
  const fruitEaters = readFileSync(example("traits.csv"), "utf8").match(/fruit/g).length;
  const sizes = await page
    .locator(".chart [aria-label=dot]")
    .evaluateAll((all) => all.map((group) => group.childElementCount));
  assert.ok(sizes.includes(fruitEaters), sizes.join());
  await give(page, "picks", "mine.txt", "sp003\nsp050\n");
  await page.getByText("the sample of 2", { exact: true }).waitFor();

  await visit(page, /^Sample$/);
  await page.getByLabel("Tips to pick").waitFor();
  assert.deepEqual(await savedPicks(page), ["sp003", "sp050"]);
  await page.getByText("mine.csv").first().waitFor({ state: "attached" });
  await sampleWith(page, { k: 9 });
  await visit(page, "Kernels");
  await page.getByText("the sample of 9").waitFor();
  assert.deepEqual(page.problems, []);
  await page.close();
});

test("a file of too many trees is kept, so that thinning thins it", async () => {
  const page = await openJob("trees");
  await give(page, "trees", "short.trees", "((A,B),C,D);((A,C),B,D);".repeat(10));
  await page.getByText("leave 18 of the 20 trees").waitFor();
  await give(page, "trees", "long.trees", "((A,B),C,D);((A,C),B,D);((A,D),B,C);".repeat(3000));
  await page
    .getByRole("alert")
    .filter({ hasText: /long.trees.*Thin them/ })
    .waitFor();
  await page.getByLabel("Thinning").fill("100");
  await page.getByText("leave 81 of the 9,000 trees").waitFor();
  const shares = page.getByRole("table", { name: "Diverse trees" }).locator("td.number");
  assert.deepEqual(await shares.allTextContents(), ["33%", "33%", "33%"]);
  await page.close();
});

test("the diverse trees can be drawn again", async () => {
  const page = await openJob("trees");
  await page.getByRole("button", { name: "Draw again" }).click();
  await settled(page);
  const second = cli(["diverse", ...posterior, "-k", "8", "--seed", "2", "--newick"]).stdout;
  assert.equal(await saved(page, "8 diverse trees"), second);
  await page.close();
});

test("a gene is found by part of its name, plotted, and kept through a bad file, a change of tab and a Cancel", async () => {
  const page = await openJob("genes");
  await give(page, "tree", "four.nwk", "((a,b),(c,d));");
  await page.getByText("Choose or drop a file for: gene profiles").waitFor();
  const rows = Array.from(
    { length: 6000 },
    (_, gene) => `ko:K${10000 + gene},${[...(gene % 16).toString(2).padStart(4, "0")]}`,
  );
  await give(page, "profiles", "genes.csv", ["gene,a,b,c,d", ...rows].join("\n"));
  // Every second gene is drawn unasked, and this is none of them.
  await page.getByLabel("Find a gene").fill("K15399");
  const heading = page.getByRole("heading", { name: "Nearest to ko:K15399" });
  await heading.waitFor();
  await page.locator('.chart circle[r="8"]').waitFor();

  await give(page, "functions", "other.csv", "gene,role\nnobody,pump\nnone,motor\n");
  await page.getByRole("alert").filter({ hasText: "No functions are predicted" }).waitFor();
  await heading.waitFor();
  await visit(page, "Map a posterior");
  await visit(page, "Compare genes");
  await heading.waitFor();
  // The work may take only a moment, so Cancel is pressed as soon as it exists.
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      const cancel = document.querySelector(".findings .activity button");
      if (cancel) observer.disconnect();
      cancel?.click();
    }).observe(document.body, { childList: true, subtree: true });
  });
  await page.getByLabel("Similarity of genes").selectOption("normalized");
  await page.getByRole("button", { name: "Run again" }).click();
  await heading.waitFor();
  assert.equal(await page.title(), "Compare genes or sites · Kernels · phylodpp");
  assert.deepEqual(page.problems, []);
  await page.close();
});

test("one miss among hundreds is not shown as 100%, and far predictions are marked", async () => {
  const page = await openJob("predict");
  const clades = ["a", "b", "c"].map((name) => Array.from({ length: 150 }, (_, tip) => name + tip));
  const newick = `(${clades.map((tips) => `(${tips.join(":1,")}:1):9`)});`;
  await give(page, "tree", "three.nwk", newick);
  await page.getByText("Choose or drop a file for: table of traits").waitFor();
  const rows = clades
    .slice(0, 2)
    .flat()
    .map((tip) => `${tip},${tip[0] === "a" && tip !== "a7" ? "land" : "sea"}`);
  await give(page, "traits", "hosts.csv", ["id,home", ...rows].join("\n"));
  await page.getByText("299 of 300").waitFor();
  const figures = await page.locator(".figures dd").allTextContents();
  assert.deepEqual([figures[0], figures.at(-1)], ["99.6%", "150"]);
  await page.getByRole("row", { name: /^c0 \w+ far away/ }).waitFor();
  await page.close();
});
