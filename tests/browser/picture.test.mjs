// The figure, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { probabilities, readTree, tipNames } from "phylodpp";
import { scratchFile } from "../api/support.mjs";
import { makeTree } from "../bench/shapes.mjs";
import {
  addTracks,
  colourBy,
  colourOf,
  find,
  legendOf,
  openWith,
  savedFigure,
  selectionOf,
  setFigure,
} from "./picture-support.mjs";
import {
  choose,
  press,
  sampleWith,
  saved,
  savedPicks,
  settled,
  unfold,
} from "./sample-support.mjs";
import { assertAccessible, startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

const six = "(((A:1,B:2)Pair:1,C:1)Three:1,((D:1,E:9):1,F:1):1);";
const hosts = [
  "id,host,species",
  "A,cat,Felis catus",
  "B,cat,",
  "C,dog,Canis lupus",
  "D,dog,Canis aureus",
  "E,,Bubo bubo",
  "F,dog,Canis latrans",
];
const yule = makeTree("yule", 1400);
const names = tipNames(await readTree(yule));

const textsOf = async (page) => (await savedFigure(page)).texts.map(({ text }) => text);

async function tipOrder(page) {
  const { texts } = await savedFigure(page);
  const tips = texts.filter(({ text }) => /^[A-F]$/.test(text)).sort((a, b) => a.top - b.top);
  return tips.map(({ text }) => text).join("");
}

test("rerooting and ladderising change the picture, and neither picks nor settings", async (t) => {
  const page = await openWith(t, site, six);
  const before = [await savedPicks(page), String(await saved(page, "settings.phylodpp.json"))];
  assert.equal(await tipOrder(page), "ABCDEF");
  await setFigure(page, "Ladderise", "small-first");
  assert.equal(await tipOrder(page), "CABFDE");
  await setFigure(page, "Root", "midpoint");
  assert.equal(await tipOrder(page), "EDFCAB");
  await find(page, "Pair");
  await press(page, "Show as outgroup");
  assert.equal(await tipOrder(page), "ABCFDE");
  assert.deepEqual(
    [await savedPicks(page), String(await saved(page, "settings.phylodpp.json"))],
    before,
  );

  await find(page, "F");
  await press(page, "Keep");
  await sampleWith(page, { k: 1 });
  assert.deepEqual(await savedPicks(page), ["F"]);
  await assertAccessible(page);
});

test("a click on a branch selects its clade, and the card lies clear of the picture", async (t) => {
  const page = await openWith(t, site, "((A:1,B:1)Pair:8,(C:1,D:8):1);");
  const canvas = page.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: 0.4 * width, y: 14 + 0.25 * (height - 57) } });
  await settled(page);
  assert.match(await selectionOf(page).textContent(), /^Pair · 2 tips/);
  const [picture, card] = [await canvas.boundingBox(), await selectionOf(page).boundingBox()];
  assert.ok(picture.y + picture.height <= card.y);
});

test("a clade takes a colour only if all its tips have it", async (t) => {
  const page = await openWith(t, site, six, hosts);
  await colourBy(page, "column:host");
  assert.deepEqual(await legendOf(page), ["picked", "host", "dog", "cat", "no value (1)"]);
  const figure = await savedFigure(page);
  const linesIn = (label) =>
    figure.paths.find(({ stroke }) => stroke === colourOf(figure, label)).d.split("M").length - 1;
  // A, B, and their clade's branch and bar. The clade of D, E and F has a tip without a host.
  assert.deepEqual([linesIn("cat"), linesIn("dog")], [4, 3]);
});

test("tracks give 20 values 20 colours, and a saved legend is whole", async (t) => {
  const country = (tip) =>
    `${"The United Kingdom of Great Britain and Ireland ".repeat(tip % 20 ? 0 : 4)}no. ${tip % 20}`;
  const lines = names.map(
    (name, tip) =>
      `${name},${country(tip)},${tip < 700 ? "north" : "south"},${2015.5 + tip / 1000}`,
  );
  const page = await openWith(t, site, yule, ["id,country,side,year", ...lines]);
  await addTracks(page, "country", "side", "year");
  const legend = await legendOf(page);
  assert.equal(new Set(legend).size, legend.length);
  assert.doesNotMatch(legend.join(" "), /2,01/);
  for (const layout of ["Rectangular", "Radial"]) {
    await page.getByRole("radio", { name: layout }).click();
    const figure = await savedFigure(page);
    assert.deepEqual(
      figure.texts.slice(-legend.length).map(({ text }) => text),
      legend,
    );
    for (const { text, left, top, width, height } of figure.texts) {
      assert.ok(
        left >= 0 && top >= -1 && left + width <= figure.width && top + height <= figure.height,
        text,
      );
      assert.doesNotMatch(text, /…/);
    }
    const colours = new Set(Array.from({ length: 20 }, (_, tip) => colourOf(figure, country(tip))));
    assert.equal(colours.size, 20);
    const strips = figure.paths.filter((path) => path["stroke-linecap"] === "butt");
    assert.equal(strips.length, 20 + 2 + 6);
    // One run each, so the northern tips fill the upper or right half of their track.
    const [north, south] = strips.slice(20, 22);
    assert.equal(north.stroke, colourOf(figure, "north"));
    assert.ok(layout === "Radial" ? north.left > south.left : north.top < south.top);
  }
});

test("a column labels the tips in the figure, the search and the picks", async (t) => {
  const page = await openWith(t, site, six, hosts);
  await sampleWith(page, { k: 6 });
  await setFigure(page, "Labels", "species");
  const labels = ["Felis catus", "B", "Canis lupus", "Canis aureus", "Bubo bubo", "Canis latrans"];
  assert.deepEqual(
    (await textsOf(page)).filter((text) => labels.includes(text)),
    labels,
  );
  assert.deepEqual(await page.locator(".picks tbody td:first-child").allTextContents(), labels);
  await find(page, "bubo");
  assert.match(await selectionOf(page).textContent(), /^Bubo bubo picked/);
  assert.deepEqual(await savedPicks(page), [..."ABCDEF"]);
});

test("the scale says what the lengths are", async (t) => {
  const cases = [
    ["((A,B),(C,(D,E)));", undefined, /evenly dated, root to tip 1/],
    ["((A:10,B:10):30,C:40);", undefined, /^0 .*10 .*40 Age, in the tree’s own unit/],
    [
      "((A:1,B:2,C:3):1,D:5);",
      ["id,date", "A,2012-01-01", "B,2013-01-01", "C,2014-01-01", "D,2015-01-01"],
      /2011 .*2014 .*Date/,
    ],
    [
      "((A:1,B:2,C:3):1,D:5);",
      ["id,date", "A,2015-01-01", "B,2013-01-01", "C,2011-01-01", "D,2014-01-01"],
      /^0\.[125] A/,
    ],
  ];
  for (const [newick, lines, words] of cases) {
    const page = await openWith(t, site, newick, lines);
    assert.match((await textsOf(page)).join(" "), words);
  }
});

test("a tree without lengths is drawn with its tips in line", async (t) => {
  const page = await openWith(t, site, "(A,(B,(C,(D,E))));");
  const { texts } = await savedFigure(page);
  assert.equal(
    new Set(
      texts
        .filter(({ text }) => /^[A-E]$/.test(text))
        .map(({ transform }) => transform.split(" ")[0]),
    ).size,
    1,
  );
});

test("an Auspice file can be drawn by its nodes' dates", async (t) => {
  const node = (name, div, date, children) => ({
    name,
    node_attrs: { div, num_date: { value: date } },
    children,
  });
  const tree = node("root", 0, 2015.2, [
    node("A", 0.3, 2015.9),
    node("x", 0.1, 2015.5, [node("B", 0.2, 2016.4), node("C", 0.5, 2016)]),
  ]);
  const page = await openWith(t, site, JSON.stringify({ version: "v2", meta: {}, tree }));
  await setFigure(page, "Scale", "dates");
  const { texts } = await savedFigure(page);
  const [tick, tip] = ["2016-01", "C"].map((wanted) => texts.find(({ text }) => text === wanted));
  assert.ok(Math.abs(tick.left + tick.width / 2 + 10 - tip.left) < 2);
});

test("a few long branches do not shrink a radial tree", async (t) => {
  const even = String(makeTree("yule", 700)).replace(/;\s*$/, ":0");
  const page = await openWith(t, site, `(${even},long:8.5,${even},${even},${even});`);
  await sampleWith(page, { k: 1, method: "medoids" });
  await page.getByRole("radio", { name: "Radial" }).click();
  await settled(page);
  const filled = await page.locator("canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const cells = new Set();
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + 2] < 235)
        cells.add(`${Math.floor((at % width) / 20)} ${Math.floor(at / width / 20)}`);
    }
    return (400 * cells.size) / (width * height);
  });
  assert.ok(filled > 0.45, String(filled));
});

test("tips take the colour of their nearest pick", async (t) => {
  const page = await openWith(t, site, "((A:1,B:2,C:2):9,(D:1,E:2):9);");
  await sampleWith(page, { k: 2, method: "medoids" });
  await colourBy(page, "nearest");
  assert.deepEqual(await legendOf(page), ["picked", "Nearest pick", "A", "D"]);
  const figure = await savedFigure(page);
  const squaresIn = (pick) =>
    figure.paths.filter(({ fill }) => fill === colourOf(figure, pick)).length - 1;
  assert.deepEqual([squaresIn("A"), squaresIn("D")], [3, 2]);
});

test("chances follow the run's method and its quotas, and say when they are estimates", async (t) => {
  const page = await openWith(t, site, six, hosts);
  const chance = async () => selectionOf(page).locator("dd").first().textContent();
  const tree = await readTree(six);
  await find(page, "E");
  for (const method of ["spread", "exact"]) {
    await sampleWith(page, { k: 2, method });
    assert.equal(await chance(), `${Math.round(100 * probabilities(tree, { k: 2, method })[4])}%`);
  }
  await sampleWith(page, { k: 2, method: "uniform" });
  const [, share] = (await chance()).match(/^(\d+)%, estimated from [\d,]+ draws$/);
  assert.ok(Math.abs(share - 33) < 15);

  await find(page, "Pair");
  await press(page, "Make a group");
  await unfold(page, "Quotas");
  await page.getByLabel("Least in each").fill("2");
  await sampleWith(page, { k: 2, method: "spread" });
  assert.match(await chance(), /^2\b/);
  await colourBy(page, "chance");
  assert.match((await legendOf(page)).join("|"), /Chance in %.*\|0\|100$/);

  await sampleWith(page, { k: 2, method: "max-pd" });
  await page.getByText("not drawn at random").waitFor();
});

test("tips that a filter leaves out are marked as such, apart from excluded ones", async (t) => {
  const page = await openWith(t, site, six);
  await sampleWith(page, { k: 2 });
  await unfold(page, "Filters");
  await page.getByLabel("Only these names").fill("A\nB\nC\nD");
  await find(page, "D");
  await press(page, "Exclude");
  await page.getByRole("combobox", { name: "Find" }).fill("");
  await page.getByRole("region", { name: "Legend" }).getByText("excluded").waitFor();
  await settled(page);
  assert.deepEqual(await legendOf(page), ["picked", "excluded", "filtered out"]);
  const { paths, texts } = await savedFigure(page);
  const slashes = paths.find(({ d }) => /^(M[^M]+m0 [\d.]+l[^Mm]+){2}$/.test(d));
  const [first, last] = ["E", "F"].map((name) => texts.find(({ text }) => text === name));
  assert.ok(Math.abs(slashes.top - first.top) < 8);
  assert.ok(Math.abs(slashes.top + slashes.height - last.top - last.height) < 8);
});

test("a computed column colours the tree like any other", async (t) => {
  const page = await openWith(t, site, "((A:1,B:1):2,C:3);");
  await unfold(page, "Metadata");
  await page.getByLabel("distinctiveness").check();
  await colourBy(page, "column:fairProportion");
  assert.deepEqual(await legendOf(page), ["picked", "fairProportion", "2", "3"]);
});

test("every way of showing a tree works on the smallest and oddest ones", async (t) => {
  const page = await openWith(t, site, six);
  for (const newick of [
    "(A);",
    "(A:0,B:0);",
    "(((A:1,B:-1):0)):2;",
    "(A:1e-300,B:1e-300,C:1e-300);",
    "((A:1e300,B:1),C);",
  ]) {
    await choose(page, "tree", scratchFile("odd.nwk", newick));
    await addTracks(page, "nearest pick");
    for (const root of ["", "midpoint"]) {
      await setFigure(page, "Root", root);
      await page.getByRole("radio", { name: root ? "Radial" : "Rectangular" }).click();
      await settled(page);
      assert.equal(await page.locator(".stage .message").count(), 0, newick);
      const svg = String(await saved(page, "picture.svg"));
      assert.match(svg, />A</, newick);
      assert.doesNotMatch(svg, /NaN|Infinity/, newick);
    }
  }
});
