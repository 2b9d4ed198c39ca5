// The optimisers as a user meets them, and against the recorded answers of other programs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "phylodpp";
import { assertClose, assertRefusal, fromRoot, linesOf, output, scratchFile } from "./support.mjs";

const peers = (name) => fromRoot(`tests/data/peers/${name}`);
const { parnas, iqTree } = JSON.parse(readFileSync(peers("answers.json")));
const tree = await api.readTree(readFileSync(peers("tree.nwk")));
const metadata = await api.readMetadata(tree, readFileSync(peers("costs.tsv")));

test("medoids do as well as the picks of PARNAS", () => {
  for (const picks of Object.values(parnas)) {
    const [{ meanDistance }] = api.sample(tree, { k: picks.length, method: "medoids" }).draws;
    assertClose(meanDistance, api.score(tree, picks).meanDistance);
  }
});

test("max-pd reaches the PD of IQ-TREE, for k tips and within a budget", () => {
  const problems = {
    byK: (k) => ({ k }),
    byBudget: (budget) => ({ budget, cost: "cost" }),
    byBudgetKeeping: (budget) => ({ budget, cost: "cost", keep: { names: ["Species_21"] } }),
  };
  for (const [name, answers] of Object.entries(iqTree)) {
    for (const [size, pd] of Object.entries(answers)) {
      const result = api.sample(tree, { method: "max-pd", metadata, ...problems[name](+size) });
      assertClose(result.draws[0].pd, pd);
      assert.ok(result.optimality.exact);
    }
  }
});

test("a budget too small for any tip, or for the kept ones, is refused", () => {
  const costs = scratchFile("costs.tsv", "tip\tcost\na\t1250.5\nb\t2000\nc\t3000\n");
  const args = ["sample", "-", "--method", "max-pd", "--metadata", costs, "--cost", "cost"];
  const input = "(a:1,b:2,c:3);";
  assertRefusal([...args, "--budget", "1250.49"], /cheapest tip.*"a".*1,?250\.5/, { input });
  const keeping = [...args, "--budget", "4999", "--keep-pattern", "[bc]"];
  assertRefusal(keeping, /keeping 2 tips costs 5,?000/, { input });
  assert.equal(output([...args, "--budget", "4250.5"], input), "a\nc\n");
});

const dated = "(((a:1,b:1):2,c:3):1,d:4);";

test("the ties of max-pd are counted, and exported as pairs", async () => {
  const small = await api.readTree(dated);
  const settings = { k: 3, method: "max-pd" };
  const result = api.sample(small, settings);
  assert.deepEqual([result.draws[0].tips, result.facts.tiedPicks], [["a", "c", "d"], 1]);
  const { bytes } = await api.exportFile("ties", { tree: small, settings, result });
  assert.deepEqual(linesOf(new TextDecoder().decode(bytes)), ["tip\talternative", "a\tb"]);

  const star = await api.readTree("(a:1,b:1,c:1,d:1);");
  const [cut] = api.tiesOf(star, ["a"], { k: 1, method: "max-pd" }, { most: 2 });
  assert.deepEqual([[...cut.alternatives], cut.hasMore], [[1, 2], true]);
  assert.throws(() => api.tiesOf(star, ["a"], { k: 1, method: "uniform" }), { code: "no-ties" });
});

test("one draw ignores the seed, and workers can share several", async () => {
  const small = await api.readTree(dated);
  for (const method of ["max-pd", "balanced", "medoids"]) {
    const tipsOf = (request) =>
      api.pick(small, { k: 3, method, ...request }).draws.map(({ tips }) => tips.join(""));
    assert.deepEqual(tipsOf({ seed: 1 }), tipsOf({ seed: 2 }));
    const draws = tipsOf({ seed: 1, draws: 20 });
    assert.deepEqual(new Set(draws), new Set(["acd", "bcd"]));
    assert.deepEqual(tipsOf({ seed: 1, draws: 12, firstDraw: 8 }), draws.slice(8));
  }
});
