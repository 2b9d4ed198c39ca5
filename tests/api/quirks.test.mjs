// Small files of the kinds that break other tools. cases.json holds the right results.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "#api";
import { fromRoot } from "./support.mjs";

const quirk = (name) => readFileSync(fromRoot(`tests/data/quirks/${name}`));

const messages = {
  "decimal_comma.nwk": /decimal comma, as in "0,12", at line 1 column 8/,
  "bad_length.nwk": /"0\.2\.1" \(of "Brio"\) is not a number, at line 1 column 15/,
  "nexus_no_tree.nex": /holds an alignment but no tree/,
  "truncated.nwk": /ends early: 2 parentheses are still open/,
  "extra_paren.nwk": /unmatched closing parenthesis, at line 1 column 29/,
  "bare_semicolon.nwk": /semicolon inside the tree after "Brio".*needs quotes/,
  "empty.nwk": /file is empty/,
  "meta_duplicate_rows.tsv": /"Cato" appears twice \(lines 2 and 3\) with different values/,
};

const notices = {
  "negative.nwk": /2 branches have a negative length/,
  "partial_lengths.nwk": /3 branches have no length/,
  "all_zero.nwk": /counts as one without lengths/,
  "two_trees.nwk": /holds 2 trees/,
  "running_mcmc.t": /holds 2 trees. This is tree 2, the last complete one/,
  "duplicate_names.nwk": /2 tips have a duplicate name, such as "Alba"/,
  "empty_names.nwk": /2 tips are unnamed/,
};

function checkMatches(tree, { tips, unmatched }, expect) {
  assert.deepEqual(api.tipNames(tree, tips).sort(), expect.tips.toSorted());
  assert.deepEqual(
    unmatched.map(({ name }) => name),
    expect.unmatched,
  );
}

const checks = {
  async tree({ file, expect }) {
    const tree = await api.readTree(quirk(file));
    assert.deepEqual(api.tipNames(tree), expect.tips);
    assert.equal(tree.totalLength, expect.total_length);
    assert.equal(tree.trees, expect.trees ?? 1);
    assert.match(tree.notices.join(), notices[file] ?? /^$/);
  },
  async metadata({ file, expect }, tree) {
    const { rowOfTip, unmatched } = await api.readMetadata(tree, quirk(file));
    const tips = [...rowOfTip.keys()].filter((tip) => rowOfTip[tip] >= 0);
    checkMatches(tree, { tips, unmatched }, expect);
  },
  async fasta({ file, expect }, tree) {
    const all = [...Array(tree.tips).keys()];
    const { missing, bytes } = await api.pickSequences(tree, all, quirk(file));
    checkMatches(
      tree,
      { tips: all.filter((tip) => !missing.includes(tip)), unmatched: [] },
      expect,
    );
    assert.deepEqual(Buffer.from(bytes), quirk(file));
  },
  async tip_list({ file, expect }, tree) {
    checkMatches(tree, api.matchNames(tree, await api.readTipList(quirk(file))), expect);
  },
};

for (const each of JSON.parse(quirk("cases.json"))) {
  test(each.file, async () => {
    const checked = checks[each.role](each, each.tree && (await api.readTree(quirk(each.tree))));
    if (!each.expect.error) return checked;
    assert.ok(messages[each.file]);
    await assert.rejects(checked, { name: "InputError", message: messages[each.file] });
  });
}

test("a ladder 20,000 deep", async () => {
  const names = Array.from({ length: 20_000 }, (_, tip) => `t${tip}`);
  const rungs = names.slice(1).map((name) => `,${name}:1)`);
  const tree = await api.readTree(`${"(".repeat(rungs.length)}t0:1${rungs.join(":1")};`);
  assert.deepEqual(api.tipNames(tree), names);
  assert.equal(tree.height, 19_999);
  assert.equal(tree.totalLength, 39_998);
});

test("sequences under a tree's file name are made into a tree", async () => {
  const tree = await api.readTree(quirk("fasta_by_mistake.nwk"));
  assert.deepEqual([tree.origin.kind, tree.tips], ["sequences", 2]);
});
