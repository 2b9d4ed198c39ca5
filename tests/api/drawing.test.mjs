import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dating,
  findPlaces,
  mapView,
  outline,
  readTree,
  shownPlace,
  shownRows,
  skeleton,
  tipPlace,
} from "#api";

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

test("under another root and order, tips keep their numbers", () => {
  const arrangement = { root: tipPlace(tree, 0).node, order: "large-first" };
  const view = mapView(tree, {
    top: 0,
    bottom: 5,
    lines: 100,
    names: 5,
    marked: [[4]],
    arrangement,
  });
  assert.deepEqual(view.whole.names, ["D", "E", "C", "B", "A"]);
  assert.deepEqual([...view.cellTips], [3, 4, 2, 1, 0]);
  assert.deepEqual(view.marked[0].names, ["E"]);
  const [pair] = findPlaces(tree, "pair").best;
  assert.deepEqual(shownRows(tree, pair, arrangement), [{ top: 3, bottom: 5 }]);
  assert.deepEqual(shownPlace(tree, 2, arrangement), { ...pair, outside: true });
  assert.deepEqual([...skeleton(tree, [0, 4], arrangement).tips], [-1, 4, 0]);
  assert.throws(() => shownPlace(tree, 0, { root: 99 }), { name: "InputError" });
  assert.throws(() => shownPlace(tree, 0, { lengths: "dates" }), /does not date/);
  assert.throws(() => shownPlace(tree, 0, { ladderise: true }), /no option "ladderise"/);
});

test("a tree without lengths is dated evenly, unless it is asked for as given", async () => {
  const bare = await readTree("(A,(B,(C,D)));");
  const viewWith = (arrangement) => mapView(bare, { top: 0, bottom: 4, lines: 9, arrangement });
  assert.deepEqual([viewWith({}).lengths, viewWith({}).right], ["even", 1]);
  const given = viewWith({ lengths: "given" });
  assert.deepEqual([given.lengths, given.right], ["unit", 3]);
  assert.equal(dating(bare, undefined), undefined);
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
