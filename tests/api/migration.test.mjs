// version-1-runs.json holds settings files that phylodpp 0.1.0 wrote, and the picks that it made.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import * as small from "./small-tree.mjs";
import { fromRoot } from "./support.mjs";

const { inputs, runs } = JSON.parse(
  readFileSync(fromRoot("tests/data/settings/version-1-runs.json")),
);
const picksOf = ({ draws }) => draws.map(({ indices }) => indices.join());

for (const { input, link, file, picks } of runs) {
  test(`a run of 0.1.0 repeats its picks: ${input}, ${JSON.stringify(link)}`, async () => {
    const {
      example,
      table,
      tree: newick = readFileSync(fromRoot(`web/src/examples/${example}`)),
    } = inputs[input];
    const saved = await api.readSettings(JSON.stringify(file));
    const tree = await api.readTree(newick, { tree: saved.tree.tree });
    const metadata = table && (await api.readMetadata(tree, table));
    assert.deepEqual(api.compareWithSaved(saved, tree, metadata), { differences: [], notices: [] });
    const result = api.pick(tree, { ...saved.settings, metadata });
    assert.deepEqual(picksOf(result), picks);
    assert.deepEqual(
      picksOf(api.pick(tree, { ...api.migrateSettings(link).settings, metadata })),
      picks,
    );

    const { bytes } = await api.exportFile("settings", {
      tree,
      metadata,
      settings: saved.settings,
      result,
    });
    const again = await api.readSettings(bytes);
    assert.deepEqual([again.version, api.differencesFromSaved(again, tree, metadata)], [2, []]);
    assert.deepEqual(picksOf(api.pick(tree, { ...again.settings, metadata })), picks);
  });
}

test("where 0.1.0 could go wrong, its settings open and say that the picks may differ", () => {
  const old = { k: 3, seed: 1, method: "chain", steps: 9000, groupBy: "region", minPerGroup: 1 };
  const { settings, notices } = api.migrateSettings(old);
  assert.match(notices.join(), /picks may differ/);
  const { facts } = api.pick(small.tree, { ...settings, metadata: small.metadata });
  assert.deepEqual(
    facts.groups.map(({ picks }) => picks),
    [1, 1, 1],
  );
});

test("today's settings file holds every option, and notices other dates", async () => {
  const table = (day) =>
    `name,date,q\nAlba,2020-01-0${day},1\nCato,2020-02-01,2\nDune,2021-02-01,3\nGala,2021-05-01,\n`;
  const metadata = await api.readMetadata(small.tree, table(1));
  const settings = {
    groupBy: ["year"],
    maxPerGroup: 1,
    where: [{ column: "q", op: ">=", value: 1 }],
    prefer: "q",
    draws: 3,
  };
  const result = api.pick(small.tree, { ...settings, metadata });
  const run = { tree: small.tree, metadata, settings, result, draw: 2 };
  const saved = await api.readSettings((await api.exportFile("settings", run)).bytes);
  assert.equal(saved.draw, 3);
  assert.deepEqual(api.pick(small.tree, { ...saved.settings, metadata }), result);
  const [difference] = api.differencesFromSaved(
    saved,
    small.tree,
    await api.readMetadata(small.tree, table(2)),
  );
  assert.match(difference, /different metadata: the values in .*"date"/);
});
