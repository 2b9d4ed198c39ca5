// The worked example of docs/conservation.md. Its public files are not part of the repository.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { fromRoot } from "./support.mjs";

const real = (name) => fromRoot(`../shared/real/${name}`);

test("the manual's figures for the mammals are the engine's", {
  skip: !existsSync(real("")),
}, async () => {
  const tree = await api.readTree(readFileSync(real("mammals_bininda.nex.gz")));
  const metadata = await api.readMetadata(
    tree,
    readFileSync(real("mammals_phylacine.traits.csv.gz")),
  );
  const { draws, facts } = api.pick(tree, { k: 10, metadata, risk: "IUCN.Status.1.2" });
  const { assumed, expectedLoss, expectedLossWithPicks } = facts.risk;
  const manual = readFileSync(fromRoot("docs/conservation.md"), "utf8");
  for (const figure of [assumed, expectedLoss, expectedLossWithPicks]) {
    assert.ok(manual.includes(Math.round(figure).toLocaleString("en")), String(figure));
  }
  for (const name of draws[0].tips) assert.ok(manual.includes(name.replace("_", " ")), name);
  assert.equal(facts.tiedPicks, 1);
});
