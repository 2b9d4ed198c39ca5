import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";

const tree = await api.readTree("(a,b,c,d,e,f);");
const tableOf = (cells) =>
  api.readMetadata(
    tree,
    `id\tx\n${cells.map((cell, at) => `${"abcdef"[at]}\t${cell}\n`).join("")}`,
  );
const labelOfEach = ({ classes, labels }) => Array.from(classes, (at) => labels[at] ?? at);

test("one rule for missing, whatever the column holds", async () => {
  for (const value of ["7", "2020-03-01", "Peru"]) {
    const metadata = await tableOf([value, "NA", "n/a", "?", ""]);
    assert.deepEqual(api.textColumn(metadata, "x"), [value, "", "", "", "", ""]);
    assert.deepEqual(api.columnValues(metadata, "x"), [[value, 1]]);
    assert.deepEqual(api.rowsOf(metadata, [1, 5]), [
      ["b", "NA"],
      ["", ""],
    ]);
  }
});

test("percentages are numbers, dates are dates, and a stray word is reported", async () => {
  const shares = await tableOf(["95%", "7,5 %", "low", "100%"]);
  assert.equal(api.columnType(shares, "x"), "number");
  assert.deepEqual([...api.numberColumn(shares, "x").slice(0, 4)], [95, 7.5, Number.NaN, 100]);
  assert.deepEqual(api.columnNotices(shares, "x"), [
    'Column "x", line 4: "low" is not a number, and counts as missing.',
  ]);
  const dates = await tableOf(["2020-XX-XX", "2021-07-02", "2019"]);
  assert.equal(api.columnType(dates, "x"), "date");
  assert.deepEqual([...api.decimalYears(dates, "x").slice(0, 3)], [2020.5, 2021.5, 2019.5]);
  const decimal = await tableOf(["2016.0001", "2016.75"]);
  assert.deepEqual([...api.decimalYears(decimal, "x").slice(0, 2)], [2016.0001, 2016.75]);
  const unsettled = await tableOf(["01/01/2020", "03/04/2020"]);
  assert.throws(() => api.decimalYears(unsettled, "x"), {
    code: "ambiguous-date",
    message: /line 3/,
  });
});

test("ranks come from clade labels and from a column of lineages", async () => {
  const labelled = await api.readTree("((a,b)'100.0:p__P; c__C',(c,d)'p__Q')d__B;");
  const ofTree = api.treeMetadata(labelled);
  assert.deepEqual(ofTree.columns, ["domain", "phylum", "class"]);
  assert.deepEqual(api.textColumn(ofTree, "phylum"), ["P", "P", "Q", "Q"]);
  const metadata = await api.readMetadata(labelled, "a\tk__B; p__X; g__\nd\tk__B; p__Y; g__G\n");
  assert.deepEqual(api.textColumn(metadata, "phylum"), ["X", "", "", "Y"]);
  assert.deepEqual(api.textColumn(metadata, "genus", [3]), ["G"]);
});

test("a search finds every tip, in any column and any case", async () => {
  const metadata = await api.readMetadata(
    tree,
    "id,city,lab\na,Lima,PERU 1\nc,Peru,Peru\nd,\u00c9vora,x\n",
  );
  const found = api.searchCells(metadata, "peru");
  assert.deepEqual([...found.tips], [0, 2]);
  assert.deepEqual(
    Array.from(found.columnOfMatch, (at) => found.columns[at]),
    ["lab", "city"],
  );
  assert.deepEqual([...api.searchCells(metadata, "e\u0301vo").tips], [3]);
});

test("legends are divided at round values, and tell rare from missing", async () => {
  const years = await tableOf([2015.93, 2016.04, 2016.13, 2016.38, 2016.61, 2016.98]);
  assert.deepEqual(api.legendOfColumn(years, "x", 3).labels, [
    "< 2016.1",
    "2016.1 to < 2016.5",
    "\u2265 2016.5",
  ]);
  const dates = await tableOf([
    "2020-01-05",
    "2020-02-10",
    "2020-03-20",
    "2020-04-02",
    "2020-XX-XX",
  ]);
  const [early, late] = ["2020-01", "2020-02-01 to 2020-12-31"];
  assert.deepEqual(labelOfEach(api.legendOfColumn(dates, "x", 2)), [
    early,
    late,
    late,
    late,
    254,
    255,
  ]);
  const hosts = api.legendOfColumn(
    await tableOf(["cat", "dog", "dog", "hen", "NA", "cat"]),
    "x",
    2,
  );
  assert.deepEqual(labelOfEach(hosts), ["cat", "dog", "dog", 254, 255, "cat"]);
  assert.deepEqual(
    [hosts.others, hosts.otherTips, hosts.missingTips, hosts.ordered],
    [1, 1, 1, false],
  );
  const computed = api.legendOfNumbers(tree, Float64Array.of(0.3, 0.1 + 0.2, 1e5, Number.NaN), 3);
  assert.deepEqual(labelOfEach(computed), ["0.3", "0.3", "100000", 255]);
});

test("metadata belongs to one tree", async () => {
  const other = await api.readTree("(a,b,c,d,e,f);");
  const metadata = await tableOf([1, 2, 3]);
  assert.throws(() => api.sample(other, { k: 2, metadata, weight: "x" }), { code: "other-tree" });
});

test("a classifier's confidence is no part of a taxon, but a year is", async () => {
  const metadata = await api.readMetadata(tree, "a\tg__Vela(97.5); s__Vela sp. S10(2016)\n");
  assert.deepEqual(api.rowsOf(metadata, [0], ["genus", "species"]), [
    ["Vela", "Vela sp. S10(2016)"],
  ]);
});
