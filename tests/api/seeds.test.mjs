// The native tests hold the core to the same file, so one seed gives one sample in both.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pick, readTree } from "../../lib/api/index.js";
import { fromRoot } from "./support.mjs";

const [newick, ...rows] = readFileSync(fromRoot("tests/data/seeded-draws.txt"), "utf8")
  .trim()
  .split("\n");

for (const [method, kernel, tips] of rows.map((row) => row.split(" "))) {
  test(`seed 2021 gives the recorded ${method} draw under ${kernel}`, async () => {
    const { draws } = pick(await readTree(newick), { k: 40, seed: 2021, method, kernel });
    assert.equal(draws[0].indices.join(), tips);
  });
}
