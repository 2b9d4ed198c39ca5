import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compareMethods, readTree } from "phylodpp";
import { fromRoot, scratchFile } from "../api/support.mjs";
import { copiedLink, goToStep, openStep, readouts, set, texts } from "./learn-support.mjs";
import { answered, choose, openSample, pickPixels } from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const chart = (page) => page.locator(".chart").first().innerHTML();
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("step 1 works the paper's example, and follows the tips picked by keyboard", async (t) => {
  const page = await openStep(site, t, "#learn?step=1");
  assert.deepEqual(await readouts(page), ["55", "3.8%", "2.9%"]);
  for (const name of ["D", "G", "B"]) {
    await page.getByRole("button", { name, exact: true }).press("Enter");
  }
  await answered(page);
  const shared = await texts(page, '[aria-label="Kernel matrix"] tbody td');
  assert.equal(shared.join(" "), "5 4 3 4 5 3 3 3 4");
  assert.equal((await readouts(page))[0], "18");
  assert.deepEqual(
    await readouts(await openStep(site, t, await copiedLink(page))),
    await readouts(page),
  );

  await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: "Why not another kernel?" }).waitFor();
  await goToStep(page, 1);
  assert.equal((await readouts(page))[0], "18");
});

test("step 2 compares the chosen pairs under four kernels", async (t) => {
  const page = await openStep(site, t, "#learn?step=2");
  assert.deepEqual(await texts(page, ".contrast b"), [" = 2", " = 1.2", " = 1", " = 1"]);
  await set(page, "Second pair", { label: "A and G" });
  assert.deepEqual(await texts(page, '[aria-label="Shared ancestors"] .outlined'), ["4", "1"]);
  assert.equal((await texts(page, ".contrast"))[2], "1.02 and −0.979");
});

test("step 3 ranks every set, and its sliders stay within what can be answered", async (t) => {
  const page = await openStep(site, t, "#learn?step=3");
  assert.deepEqual((await readouts(page)).slice(4), ["× 31.5", "× 9", "× 3.5", "× 18"]);
  const bars = await chart(page);
  await set(page, "Tips in a set (k)", 4);
  assert.equal((await readouts(page))[1], "1,461");
  assert.notEqual(await chart(page), bars);
  const likeliest = await texts(page, ".tip.on");
  await set(page, "Rank of the set shown", 35);
  assert.notDeepEqual(await texts(page, ".tip.on"), likeliest);

  await set(page, "Near meeting (h₂)", 2);
  assert.equal(await page.getByLabel("Far meeting").inputValue(), "3");
  assert.deepEqual((await readouts(page)).slice(4), [
    "× 17.36",
    "× 9",
    "× 1.929",
    "Needs h₁ < h/2",
  ]);

  await set(page, "Tree", "ternary");
  await page.getByRole("heading", { name: "All 2,925 sets of 3 tips" }).waitFor();
});

test("step 4 holds the true mixing time against the bounds", async (t) => {
  const page = await openStep(site, t, "#learn?step=4");
  assert.deepEqual(await readouts(page), ["19", "337", "601"]);
  const curves = await chart(page);
  const [, ours, papers] = await texts(page, ".readouts dt");
  assert.deepEqual([/3\.5/.test(ours), /3\.5/.test(papers)], [false, true]);
  await set(page, "Tolerance (ε)", 3);
  assert.ok(Number((await readouts(page))[0]) > 19);
  assert.notEqual(await chart(page), curves);
  await set(page, "Tree", "paper");
  assert.equal((await readouts(page))[2], "Needs equal depths");
});

test("step 5 reports the engine's draws, and a link gives the same ones", async (t) => {
  const page = await openStep(site, t, "#learn?step=5&draws=100");
  await page.getByText("This is not the paper’s tree").waitFor();
  const findings = (shown) => texts(shown, ".clades .card");
  const first = await findings(page);
  await page.getByRole("button", { name: "Next seed" }).click();
  await answered(page);
  assert.notDeepEqual(await findings(page), first);

  const tree = await readTree(readFileSync(fromRoot("web/src/examples/ncbi-eukaryota.nwk")));
  const request = { k: 200, draws: 100, seed: 2, clades: ["Craniata"] };
  const { exact, proportional } = compareMethods(tree, request).clades[0].tallies;
  const [craniata] = await findings(page);
  const ahead = exact.picksByDraw.filter((picks) => picks > proportional.meanPicks).length;
  const means = `${exact.meanPicks.toFixed(1)} against ${proportional.meanPicks}.0.`;
  assert.ok(craniata.includes(`${means} As in the paper in ${ahead}% of draws`), craniata);
  assert.deepEqual(
    await findings(await openStep(site, t, await copiedLink(page))),
    await findings(page),
  );
});

test("step 5 gives no verdict where rounding or one draw's luck would flip it", async (t) => {
  const page = await openStep(site, t, "#learn?step=5&draws=200");
  // The k-DPP's mean in Craniata is just above the proportional count at 35, and below it at 50.
  for (const k of [35, 50]) {
    await set(page, "Tips to pick (k)", k);
    assert.equal((await texts(page, ".verdict"))[0], "Within noise");
  }
});

test("step 6 samples the tree of life, can be cancelled, and a link gives the same draw", async (t) => {
  const page = await openStep(site, t, "#learn?step=6");
  await page.getByRole("heading", { name: "1,000 of 799,214 tips, seed 1" }).waitFor();
  for (const time of await readouts(page)) assert.match(time, /^[\d.]+ s$/);
  const first = await picture(page);

  // A plain click would wait for the bar to fade in, by when the work may be done.
  await page.getByLabel("Seed", { exact: true }).fill("5");
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByRole("heading", { name: "seed 5" }).waitFor();
  await answered(page);
  assert.notEqual(await picture(page), first);
  assert.equal(await picture(await openStep(site, t, await copiedLink(page))), await picture(page));
});

test("the one-file page says that it lacks the tree of life, and samples the mammals", async (t) => {
  const address = `${pathToFileURL(fromRoot("dist/phylodpp.html"))}#learn?step=6&tree=life`;
  const page = await openStep(site, t, address, { offline: true });
  await page.getByText("leaves the tree of life out").waitFor();
  await page.getByRole("heading", { name: "1,000 of 6,048 tips" }).waitFor();
  assert.ok((await pickPixels(page)) > 100);
});

test("the user's tree stays from step to step, and the address keeps nothing of it", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openSample(t, site, "", { permissions });
  const newick = "((('<b>one</b>':1,two:2):1,three:1):1,(four:1,five:3):2);";
  await choose(page, "tree", scratchFile("mine.nwk", newick));
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  const signs = [
    "<b>one</b>",
    "<b>one</b> and two",
    "All 10 sets of 3 tips",
    "slowest of all 10 starts",
    "From four to five",
    "2 of 5 tips",
  ];
  for (const [place, sign] of signs.entries()) {
    await goToStep(page, place + 1);
    if (place === 0) await set(page, "Tree", "own");
    assert.ok((await page.locator(".learn").textContent()).includes(sign), sign);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.ok(await page.getByRole("button", { name: "Copy link" }).isDisabled());
  }
  await set(page, "Tips to pick (k)", 4);
  await set(page, "Tree", "mammalia");
  assert.equal(new URL(await copiedLink(page)).hash, "#learn?step=6&tree=mammalia");
});

test("a damaged link opens the nearest lesson that makes sense", async (t) => {
  const page = await openStep(site, t, "#learn?step=3&tree=__proto__&k=99&rank=-4&height=x&far=50");
  await page.getByRole("heading", { name: "All 7 sets of 6 tips" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the lesson is fetched only when it is opened", async (t) => {
  const page = await openSample(t, site);
  const fetched = () =>
    page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("/learn-")));
  assert.equal(await fetched(), false);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await answered(page);
  assert.equal(await fetched(), true);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`every step is accessible and fits, ${colorScheme} at ${width} pixels`, async (t) => {
    const page = await openStep(site, t, "#learn", {
      colorScheme,
      viewport: { width, height: 800 },
    });
    const titles = new Set();
    for (const step of ["pick", "bias", 1, 2, 3, 4, 5, 6, "spread", "choose"]) {
      await goToStep(page, step);
      await assertAccessible(page);
      titles.add(await page.title());
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
    assert.equal(titles.size, 10);
  });
}
