// Purposes, filters, groups, budgets and risks, set as a user sets them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { readMetadata, readTree, sample, score, startChain, tipNames } from "phylodpp";
import { fromRoot, scratchFile } from "../api/support.mjs";
import {
  choose,
  headline,
  openSample,
  press,
  sampleWith,
  savedPicks,
  settled,
  unfold,
} from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const example = (name) => fromRoot(`web/src/examples/oversampled.${name}`);
const tree = await readTree(readFileSync(example("nwk")));
const [header, ...rows] = readFileSync(example("csv"), "utf8").trim().split("\n");
const statuses = ["LC", "NT", "VU", "EN", "CR", "DD"];
const table = [
  `${header},cost,status`,
  ...rows.map((row, at) => `${row},${10.5 + (at % 7)},${statuses[at % 6]}`),
].join("\n");
const metadata = await readMetadata(tree, table);

async function openOutbreak(t) {
  const page = await openSample(t, site);
  await choose(page, "tree", example("nwk"));
  await choose(page, "metadata", scratchFile("outbreak.csv", table));
  await sampleWith(page, { k: 12, seed: 3 });
  return page;
}

async function assertPicks(page, request) {
  await settled(page);
  assert.deepEqual(
    await savedPicks(page),
    sample(tree, { seed: 3, metadata, ...request }).draws[0].tips,
  );
}

const described = (page) => page.locator(".summary-title .hint").textContent();

test("each purpose gives its method's picks, and the paper's k-DPP is one click away", async (t) => {
  const page = await openOutbreak(t);
  await assertPicks(page, { k: 12, method: "spread" });
  await page.getByLabel("Use the paper’s k-DPP").check();
  await assertPicks(page, { k: 12, method: "exact" });
  await page.getByRole("radio", { name: "Balanced" }).check();
  await page.getByRole("slider", { name: "Balance" }).fill("0.8");
  await assertPicks(page, { k: 12, balance: 0.8 });
  await page.locator(".frontier svg circle").nth(40).waitFor({ state: "attached" });
  await assertAccessible(page);
});

test("a radius is always shown, and does not pass to another method", async (t) => {
  const page = await openOutbreak(t);
  await page.getByLabel("Method", { exact: true }).selectOption("cover");
  await page.getByLabel("Radius", { exact: true }).fill("9");
  await assertPicks(page, { method: "cover", radius: 9 });
  assert.match(await described(page), /radius.9/);
  await page.getByLabel("Method", { exact: true }).selectOption("medoids");
  await assertPicks(page, { k: 12, method: "medoids" });
});

test("filters show what they leave, and groups by place and month imply k", async (t) => {
  const page = await openOutbreak(t);
  for (const title of ["Filters", "Quotas"]) await unfold(page, title);
  await page.getByLabel("Filter by").selectOption("place");
  for (const place of ["City", "Coast"]) await page.getByLabel("Add a value").selectOption(place);
  await page.getByLabel("Filter by").selectOption("cost");
  await page.getByLabel("Value", { exact: true }).fill("12");
  await page.keyboard.press("Enter");
  await page.getByLabel("From", { exact: true }).fill("2022-06");
  await page.keyboard.press("Tab");
  for (const column of ["place", "month"]) await page.getByLabel("Group by").selectOption(column);
  await page.getByLabel("Most in each").fill("2");
  await page.getByLabel("Share k among the groups").selectOption("even");
  const request = {
    where: [
      { column: "place", value: ["City", "Coast"] },
      { column: "cost", op: ">=", value: 12 },
    ],
    minDate: "2022-06",
    groupBy: ["place", "month"],
    maxPerGroup: 2,
  };
  await assertPicks(page, { ...request, k: 12, shares: "even" });
  await page.getByLabel("Share k among the groups").selectOption("");
  await press(page, "Take that many from every group");
  await assertPicks(page, request);
  const left = page.getByRole("table", { name: "Tips left" }).locator(".number");
  const { filters } = sample(tree, { ...request, metadata }).facts;
  assert.deepEqual(
    await left.allTextContents(),
    filters.map((filter) => String(filter.left)),
  );
  await assertAccessible(page);
});

test("focal tips bring their nearest relatives, and a preference is applied", async (t) => {
  const page = await openOutbreak(t);
  for (const title of ["Keep and exclude", "Metadata"]) await unfold(page, title);
  const focal = { names: tipNames(tree, [5, 200]) };
  await page.getByRole("radio", { name: "Focal" }).click();
  await page.getByLabel("Focal names").fill(focal.names.join("\n"));
  await page.getByLabel("Nearest to each").fill("3");
  await page.getByLabel("Tips beyond those kept").fill("4");
  await page.getByLabel("Prefer", { exact: true }).selectOption("date");
  await assertPicks(page, { focal, context: 3, extra: 4, prefer: "date" });
  assert.equal(await headline(page), "12 of 300 tips");
});

test("a budget and risks choose the picks, and the curve is of money", async (t) => {
  const page = await openOutbreak(t);
  await unfold(page, "Budget and risk");
  await page.getByLabel("Costs").selectOption("cost");
  await page.getByLabel("Budget", { exact: true }).fill("100.5");
  await assertPicks(page, { cost: "cost", budget: 100.5 });
  await page.getByLabel("Risk of extinction").selectOption("status");
  await assertPicks(page, { cost: "cost", budget: 100.5, risk: "status" });
  await page.getByText("The expected loss of rooted diversity is").waitFor({ state: "attached" });
  await page.getByLabel("Colour by").selectOption("column:EDGE2");
  await page.getByRole("radio", { name: "Curve", exact: true }).click();
  await page.getByText(/A budget of [\d,.]+ reaches 80%/).waitFor();
});

test("a refusal is in the page's own words", async (t) => {
  const page = await openOutbreak(t);
  await unfold(page, "Metadata");
  await page.getByLabel("Weights").selectOption("cost");
  await page.getByRole("radio", { name: "Most diverse" }).check();
  await page.getByRole("alert").getByText("“Most diverse set” cannot use “Weights”").waitFor();
});

test("the chain keeps its place across tabs, and the gauges score its set", async (t) => {
  const page = await openOutbreak(t);
  const openTab = (name) => page.getByRole("radio", { name, exact: true }).click();
  await openTab("Chain");
  for (const step of [1, 2, 3]) {
    await page.getByRole("button", { name: "Step", exact: true }).click();
    await page.getByRole("heading", { name: `Step ${step}`, exact: true }).waitFor();
  }
  await openTab("Curve");
  await page.getByLabel("Target").fill("60");
  await openTab("Chain");
  await page.getByText("Of the chain’s set at step 3").waitFor();
  const { members } = startChain(tree, { k: 12, seed: 3, method: "spread" }).advance(3);
  const shown = await page.locator(".gauge strong").first().textContent();
  assert.equal(Number(shown), Number(score(tree, members).pd.toPrecision(3)));
  await openTab("Curve");
  assert.equal(await page.getByLabel("Target").inputValue(), "60");
});
