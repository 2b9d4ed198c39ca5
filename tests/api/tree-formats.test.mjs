// Trees in XML and JSON, and which tree of a file is read.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "#api";
import { misreadNotice } from "../../lib/api/formats/read-tree.js";
import { fromRoot, refused } from "./support.mjs";

const reported = (name) => readFileSync(fromRoot(`tests/data/reported/${name}`), "utf8");
const newickOf = (tree) =>
  new TextDecoder().decode(api.prunedNewick(tree, [...Array(tree.tips).keys()])).trim();
const column = (tree, name) => api.textColumn(api.treeMetadata(tree), name);

test("Auspice's subtrees are joined, unless one is chosen", async () => {
  const text = reported("subtrees.json").replace(/("N2", "node_attrs": \{"div": )0/, "$10.5");
  const joined = await api.readTree(text);
  assert.equal(newickOf(joined), "((iso1:1,iso2:2)N1:0,(iso3:0.5,iso4:2.5)N2:0.5);");
  assert.deepEqual([joined.trees, joined.joinsSubtrees, api.treeOptions(joined)], [2, true, {}]);
  assert.match(joined.notices.join(), /2 subtrees, which are joined/);
  const first = await api.readTree(text, { tree: 1 });
  assert.deepEqual([newickOf(first), api.treeOptions(first)], ["(iso1:1,iso2:2)N1;", { tree: 1 }]);
});

test("an Auspice node without div takes no length from its children", async () => {
  const tree = await api.readTree(reported("no_div.json"));
  assert.equal(newickOf(tree), "((A:5,B:6)n,C:2)r;");
  assert.match(misreadNotice(tree), /branch lengths were wrong.*picks may differ/);
  const labelled = reported("clade_labels.json");
  assert.equal(
    (await api.readTree(labelled.replace(/"div": (\d)/g, '"div": "$1"'))).totalLength,
    9,
  );
  assert.equal(misreadNotice(await api.readTree(labelled)), undefined);
  for (const clade of ["3C.2", "NODE_2", 4]) {
    assert.deepEqual(api.tipNames(await api.readTree(labelled, { clade })), ["iso3", "iso4"]);
  }
});

test("treeOptions gives the tree that was chosen", async () => {
  const log = await api.readTree("#NEXUS begin trees; tree STATE_0 = (A,B); tree STATE_9 = (B,A);");
  assert.deepEqual(api.treeOptions(log), { tree: 2 });
  assert.deepEqual(api.treeOptions(await api.readTree("(A,B);(B,A);")), { tree: 1 });
  assert.deepEqual(api.treeOptions(await api.readTree("((A,B),C);", { clade: 1 })), { clade: 1 });
  await assert.rejects(api.readTree("(A,B);", { trees: 1 }), { code: "unknown-option" });
  await assert.rejects(api.readTree("(A,B);", { clade: 3 }), { code: "unknown-clade" });
});

test("a phyloXML property belongs to the element that its id_ref names", async () => {
  assert.deepEqual(column(await api.readTree(reported("outer_property.xml")), "x:host"), [
    "bat",
    "",
  ]);
  const tree = await api.readTree(`<phyloxml><phylogeny><clade>
    <clade><name>A</name><property ref="host" id_ref="t">cat &amp; dog</property></clade>
    <clade><taxonomy id_source="t"><code>B</code></taxonomy></clade></clade>
    <property ref="host" id_ref="none">x</property></phylogeny></phyloxml>`);
  assert.deepEqual(column(tree, "host"), ["", "cat & dog"]);
  assert.match(tree.notices.join(), /1 id_ref matches no clade, such as "none"/);
});

test("phyloXML that is cut anywhere is refused", async () => {
  const xml = reported("outer_property.xml").trim();
  for (let size = 1; size < xml.length; size += 1) {
    await assert.rejects(api.readTree(xml.slice(0, size)), { code: "bad-xml" }, `${size}`);
  }
});

test("Taxonium: nodes in any order, with their metadata", async () => {
  const lines = [
    { total_nodes: 3 },
    { name: "A", x_dist: 3, node_id: 0, parent_id: 1, meta_host: "bat", clades: { pango: "B.1" } },
    { name: "", x_dist: 1, node_id: 1, parent_id: 1, meta_name: "no" },
    { name: "B", x_dist: 2, node_id: 2, parent_id: 1, meta_host: "" },
  ];
  const read = (nodes) => api.readTree(nodes.map((node) => JSON.stringify(node)).join("\n"));
  const tree = await read(lines);
  assert.equal(newickOf(tree), "(A:2,B:1);");
  const spaced = lines.map((node) => `\n \n${JSON.stringify(node)}`).join("");
  assert.equal(newickOf(await api.readTree(spaced)), "(A:2,B:1);");
  await assert.rejects(api.readTree(JSON.stringify(lines)), { code: "not-a-tree" });
  assert.deepEqual([...column(tree, "host"), ...column(tree, "pango")], ["bat", "", "B.1", ""]);
  await assert.rejects(read(lines.slice(0, 3)), refused(/promises 3 nodes.*ends after 2/));
  await assert.rejects(read(lines.with(2, { ...lines[2], parent_id: 2 })), refused(/not joined/));
  await assert.rejects(
    read(lines.with(3, { ...lines[3], parent_id: 9 })),
    refused(/Line 4.*parent/),
  );
});

test("jplace gives its reference tree, and says so", async () => {
  const tree = await api.readTree(reported("placed.jplace").replace("iso1", "'a{1}'"));
  assert.equal(newickOf(tree), "(('a{1}':1,iso2:2):1,iso3:1,iso4:2);");
  assert.match(tree.notices[0], /without the sequences placed on it/);
});

test("faults carry a code and their line", async () => {
  const cases = [
    ["(A,\nB:x);", "bad-length"],
    ["(A,\n(B,C)", "cut-short"],
    ["(A,B)\n);", "bad-newick"],
    [Buffer.from("(A,\nS\xe3o);", "latin1"), "not-utf8"],
    ["#NEXUS begin trees; translate 1 A;\ntree t = (1,2);", "unknown-taxon"],
    ["<phyloxml>\n<clade></clad>", "bad-xml"],
    ['{"tree":\n{"name" 1}}', "bad-json"],
    ['{"tree":\n{"name":', "bad-json"],
  ];
  for (const [content, code] of cases) {
    const error = await api.readTree(content).catch((thrown) => thrown);
    assert.deepEqual([error.code, error.fields.line], [code, 2], String(content));
  }
});
