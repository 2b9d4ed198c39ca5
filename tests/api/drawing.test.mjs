import assert from "node:assert/strict";
import { test } from "node:test";
import {
  classesOfColumn,
  classesOfNumbers,
  findPlaces,
  mapView,
  outline,
  readMetadata,
  readTree,
  tipPlace,
} from "phylodpp";

const tree = await readTree("(((A:1,B:2)Pair:1,C:1)0.98:1,(D:1,E:5)Far:1);");

test("a map view holds the paths to marked tips, given in any order", () => {
  const view = mapView(tree, { top: 0, bottom: 5, lines: 100, names: 2, marked: [[4, 0, 4]] });
  assert.deepEqual([view.left, view.right], [0, 6]);
  assert.equal(view.whole.names, undefined);
  assert.deepEqual(view.marked[0].names, ["A", "E"]);
  assert.deepEqual([...view.marked[0].x], [0, 1, 2, 3, 1, 6]);
  assert.deepEqual(
    view.landmarks.map(({ name }) => name),
    ["Pair", "Far"],
  );
});

test("drawing refuses what is not in the tree", () => {
  const window = { top: 0, bottom: 5, lines: 100 };
  assert.throws(() => mapView(tree, { ...window, marked: [[5]] }), { name: "InputError" });
  assert.throws(() => mapView(tree, { ...window, top: Number.NaN }), { name: "InputError" });
  assert.throws(() => tipPlace(tree, -1), { name: "InputError" });
});

test("an outline folds a clade that search found", () => {
  const [pair] = findPlaces(tree, "pair").best;
  const folded = outline(tree, [1], { folded: [pair] }).filter((node) => node.folded);
  assert.deepEqual(
    folded.map(({ place, marked }) => [place.name, place.tips, marked]),
    [["Pair", 2, 1]],
  );
});

test("numbers fall into classes of about equal size", () => {
  const { classes, labels } = classesOfNumbers(Float64Array.of(6, 1, 2, Number.NaN, 3, 4, 5), 3);
  assert.deepEqual(labels, [1, 3, 5]);
  assert.deepEqual([...classes], [2, 0, 0, 255, 1, 1, 2]);
});

test("a column gives its commonest values, or ranges of numbers", async () => {
  const table = await readMetadata(tree, "id,host,age\nA,cat,1\nB,dog,2\nC,dog,3\nD,,4\nE,owl,5\n");
  const hosts = classesOfColumn(table, "host", 2);
  assert.deepEqual(hosts, {
    classes: Uint8Array.of(1, 0, 0, 255, 255),
    labels: ["dog", "cat"],
    ordered: false,
    others: 1,
  });
  assert.deepEqual(classesOfColumn(table, "age", 2).labels, [1, 3]);
});

test("dates fall into ranges in the order of time", async () => {
  const dates = "id,date\nA,2021-03-01\nB,2020-12-XX\nC,2020-02-11\nD,\nE,2021-10-05\n";
  assert.deepEqual(classesOfColumn(await readMetadata(tree, dates), "date", 2), {
    classes: Uint8Array.of(1, 0, 0, 255, 1),
    labels: ["2020-02-11", "2021-03-01"],
    ordered: true,
    others: 0,
  });
});

test("a folded clade with one marked tip gives its name", async () => {
  const small = await readTree("((A,B)X,(C,D)Y,(E,F)Z);");
  const folded = ["X", "Y", "Z"].map((name) => findPlaces(small, name).best[0]);
  const rows = outline(small, [1, 2, 3], { folded }).filter((node) => node.folded);
  assert.deepEqual(
    rows.map(({ hiddenTip }) => hiddenTip),
    ["B", undefined, undefined],
  );
});
