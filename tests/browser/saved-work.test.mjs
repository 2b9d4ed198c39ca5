// Settings files, the zip from "Download all", and using one clade.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { exportFile, readMetadata, readTree, sample } from "phylodpp";
import {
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
import { countries, newick, shownFile, tableOf } from "./workspace-support.mjs";

const site = await startSite();
after(site.close);

const table = tableOf(countries);
const inputs = { "mine.nwk": newick, "mine.csv": table };
const alert = (page) => page.getByRole("alert").textContent();
const savedSettings = async (page) =>
  JSON.parse(await saved(page, "settings.phylodpp.json")).settings;

async function settingsFile(settings, options, text = newick) {
  const tree = await readTree(text, options);
  const metadata = await readMetadata(tree, table);
  const result = sample(tree, { ...settings, metadata });
  const { bytes } = await exportFile("settings", { tree, settings, metadata, result });
  return { bytes, tips: result.draws[0].tips };
}

test("the zip holds every file, and restores the work with the draw that was shown", async (t) => {
  const page = await openSample(t, site);
  await drop(page, inputs);
  await unfold(page, "Metadata");
  await page.getByLabel("Weights", { exact: true }).selectOption("quality");
  await sampleWith(page, { k: 5, draws: 4 });
  await page.locator(".draw-picker input").fill("3");
  await page.getByRole("radio", { name: "Radial" }).click();
  const picks = await savedPicks(page);
  const zip = await saved(page, "Download all");
  const files = unzipSync(zip);
  for (const name of ["picks.txt", "picks.nwk", "picks.metadata.tsv", "draws.tsv", "picture.svg"]) {
    assert.equal(String(Buffer.from(files[name])), String(await saved(page, name)), name);
  }
  assert.equal(String(Buffer.from(files["inputs/tree/mine.nwk"])), newick);

  const inFolder = zipSync({ "exercise 1": files });
  for (const content of [zip, inFolder]) {
    const other = await openSample(t, site);
    await drop(other, { "work.zip": content });
    assert.equal(await shownFile(other), "mine.nwk");
    assert.deepEqual(await savedPicks(other), picks);
    assert.equal(await other.locator(".draw-picker input").inputValue(), "3");
    assert.ok(await other.getByRole("radio", { name: "Radial" }).isChecked());
    assert.equal(await other.getByLabel("Seed", { exact: true }).inputValue(), "");
  }
});

test("a zip without the inputs holds none, and waits for them", async (t) => {
  const page = await openSample(t, site);
  await drop(page, inputs);
  const picks = await savedPicks(page);
  await press(page, "Download");
  await page.getByLabel("With the files that I opened").uncheck();
  await page.keyboard.press("Escape");
  const zip = await saved(page, "Download all");
  assert.deepEqual(
    Object.keys(unzipSync(zip)).filter((name) => name.startsWith("inputs")),
    [],
  );

  const other = await openSample(t, site);
  await drop(other, { "work.zip": zip });
  assert.match(await alert(other), /different tree.*kept until/);
  await drop(other, { "mine.nwk": newick });
  assert.deepEqual(await savedPicks(other), picks);
});

test("a zip restores a scored list, and a damaged one changes nothing", async (t) => {
  const page = await openSample(t, site);
  await drop(page, inputs);
  await drop(page, { "list.txt": "B\nK\n" }, "Score it as a sample");
  const zip = await saved(page, "Download all");
  const other = await openSample(t, site, "#sample?example=paper&k=3");
  const { "inputs/tree/mine.nwk": _, ...partial } = unzipSync(zip);
  const faults = [
    [zip.subarray(0, zip.length / 2), /work\.zip.*damaged/],
    [zipSync(partial), /lost.*mine\.nwk/],
    [
      zipSync({ "workspace.phylodpp.json": Buffer.from("{") }),
      /workspace\.phylodpp\.json is wrong/,
    ],
  ];
  for (const [content, cause] of faults) {
    await drop(other, { "work.zip": content });
    assert.match(await alert(other), cause);
    assert.equal(await headline(other), "3 of 7 tips");
  }
  await drop(other, { "work.zip": zip });
  assert.deepEqual(await savedPicks(other), ["B", "K"]);
});

test("a refused settings file changes nothing", async (t) => {
  const page = await openSample(t, site);
  await drop(page, inputs);
  await drop(page, { "mine.json": (await settingsFile({ k: 3, keep: { names: ["A"] } })).bytes });
  const before = await savedSettings(page);
  const ofOther = await settingsFile({ k: 2 }, { clade: "Plants" }, newick.replace("I:5", "I:6"));
  await drop(page, { "other.json": ofOther.bytes });
  assert.match(await alert(page), /other\.json.*different tree/);
  assert.equal(await headline(page), "3 of 12 tips");
  assert.deepEqual(await savedSettings(page), before);
});

test("a settings file waits for its tree and table, and pins nothing onto the next tree", async (t) => {
  const page = await openSample(t, site);
  const settings = { k: 3, method: "chain", weight: "quality" };
  const { bytes, tips } = await settingsFile(settings, { clade: "Plants" });
  for (const file of [{ "run.json": bytes }, { "mine.nwk": newick }, { "mine.csv": table }])
    await drop(page, file);
  assert.deepEqual(await savedPicks(page), tips);
  const next = "((X:1,Y:1):1,(Z:1,W:2):1);";
  await drop(page, { "next.nwk": next });
  const { method, steps } = await savedSettings(page);
  assert.deepEqual([method, steps], [sample(await readTree(next), { k: 3 }).method, undefined]);
});

test("one clade is taken by node, keeps the choices inside it, and says what it dropped", async (t) => {
  const page = await openSample(t, site);
  const plants = 8;
  const settings = {
    k: 3,
    keep: { names: ["A", "E"] },
    exclude: { clades: [plants + 5], where: [{ column: "country", value: "Iran" }] },
    groupBy: "country",
    quotas: { Chad: { max: 2 }, Peru: { max: 2 } },
  };
  await drop(page, { ...inputs, "run.json": (await settingsFile(settings)).bytes });
  await page.getByRole("combobox", { name: "Find" }).fill("Morus");
  await page.getByRole("option", { name: /Morus.*5 tips/ }).click();
  await press(page, "Use only this clade");
  assert.equal(await headline(page), "3 of 5 tips");
  assert.match(
    await page.locator(".workspace-status").textContent(),
    /kept A; excluded country = Iran; quotas for Chad/,
  );
  // G and H, the excluded clade, are not picked.
  assert.deepEqual(
    (await savedPicks(page)).filter((tip) => "EGH".includes(tip)),
    ["E"],
  );
  assert.deepEqual((await savedSettings(page)).quotas, { Peru: { max: 2 } });

  await press(page, "Use the whole tree");
  assert.deepEqual((await savedSettings(page)).exclude, { clades: [plants + 5] });
  await press(page, "Undo");
  await press(page, "Undo");
  await settled(page);
  assert.deepEqual((await savedSettings(page)).keep, settings.keep);
});
