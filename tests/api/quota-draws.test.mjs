// Draws under limits per group that single swaps get wrong, and the watching of chains.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { fromRoot } from "./support.mjs";

function shareHolding(tree, request, wanted) {
  const { draws, steps } = api.pick(tree, { seed: 1, ...request });
  assert.equal(steps, request.steps, "a chain runs only where steps are asked for");
  return (
    draws.filter(({ tips }) => wanted.every((tip) => tips.includes(tip))).length / draws.length
  );
}

for (const steps of [undefined, 40_000]) {
  const way = steps ? "the chain" : "an exact draw";

  test(`${way} prefers the heavier of two sets that no swap joins`, async () => {
    const tree = await api.readTree("((a1:0,b1:0):1,(a2:0,b2:0):1);");
    const metadata = await api.readMetadata(tree, "name,g,w\na1,A,10\nb1,B,1\na2,A,1\nb2,B,10\n");
    const request = {
      k: 2,
      metadata,
      groupBy: "g",
      minPerGroup: 1,
      weight: "w",
      draws: 100,
      steps,
    };
    assert.ok(shareHolding(tree, { ...request, kernel: "unrooted" }, ["a1", "b2"]) > 0.95);
    assert.ok(shareHolding(tree, { ...request, method: "spread" }, ["a1", "b2"]) > 0.95);
  });

  const zika = fromRoot("../shared/real/zika.nwk");
  test(`${way} follows strong weights on the Zika tree`, { skip: !existsSync(zika) }, async () => {
    const tree = await api.readTree(readFileSync(zika));
    const table = readFileSync(fromRoot("../shared/reported/zika_weights.tsv"));
    const metadata = await api.readMetadata(tree, table);
    const quotas = { A: { min: 35, max: 35 } };
    const request = { k: 60, metadata, groupBy: "g", quotas, weight: "w", kernel: "unrooted" };
    const tip = "SMGC_1|KX266255|2016-02-14|china";
    const share = shareHolding(tree, { ...request, draws: 200, steps }, [tip]);
    assert.ok(Math.abs(share - 0.92) < 0.07, `held in ${share}`);
  });
}

const star = (tips) => `(${Array.from({ length: tips }, (_, tip) => `t${tip}:${1 + (tip % 7)}`)});`;

test("the method exact refuses limits that it cannot draw exactly, and spread runs a chain", async () => {
  const tree = await api.readTree(star(600));
  const rows = api.tipNames(tree).map((name, tip) => `${name},g${tip % 30}\n`);
  const metadata = await api.readMetadata(tree, `name,g\n${rows.join("")}`);
  const request = { k: 60, metadata, groupBy: "g", maxPerGroup: 2 };
  assert.throws(() => api.pick(tree, { ...request, method: "exact" }), { code: "no-exact-draw" });
  assert.ok(api.pick(tree, request).steps > 0);
  const { method, verdict, stuckTips } = api.diagnose(tree, { ...request, seed: 1 });
  assert.deepEqual([method, verdict, stuckTips], ["spread", "mixed", []]);
});

test("chains started in a synchronous loop hold no more memory, and old ones still run", async () => {
  const tree = await api.readTree(star(100_000));
  const request = { k: 5, seed: 1 };
  const first = api.startChain(tree, request);
  first.advance(100);
  const startMany = (count) => {
    for (let started = 0; started < count; started++) api.startChain(tree, request);
    return process.memoryUsage.rss();
  };
  const before = startMany(10);
  assert.ok(startMany(200) - before < 50e6);
  assert.deepEqual(first.advance(100), api.startChain(tree, request).advance(200));
});
