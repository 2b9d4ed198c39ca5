import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as api from "#api";
import { utf8Bytes } from "../../lib/api/formats/content.js";
import { cli, refused } from "./support.mjs";

const newickOf = (tree) =>
  new TextDecoder().decode(api.prunedNewick(tree, [...Array(tree.tips).keys()])).trim();
const column = (tree, name) => api.textColumn(api.treeMetadata(tree), name);

test("gzip and UTF-16 give the same tree as plain text", async () => {
  const text = "(São:1,𝛼:2);";
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  const inTwoMembers = Buffer.concat([gzipSync(text.slice(0, 6)), gzipSync(text.slice(6))]);
  for (const content of [
    gzipSync(text),
    gzipSync(utf16),
    Buffer.from(utf16).swap16(),
    inTwoMembers,
  ]) {
    assert.equal(newickOf(await api.readTree(content)), text);
  }
});

test("damaged, endless and foreign containers are refused", async () => {
  const stored = gzipSync("(A:1,B:2);", { level: 0 });
  await assert.rejects(api.readTree(stored.subarray(0, -9)), refused(/damaged or cut short/));
  stored[stored.indexOf("1")] += 1;
  await assert.rejects(api.readTree(stored), refused(/damaged or cut short/));
  await assert.rejects(utf8Bytes(gzipSync(Buffer.alloc(5e6)), 1e6), refused(/limit is 1 MB/));
  await assert.rejects(api.readTree("PK\x03\x04"), refused(/zip file is damaged/));
});

test("annotations of tips become columns, in a clade too", async () => {
  const text = `#NEXUS begin taxa; taxlabels A[&!color=#f00] B C; end; begin trees; tree t =
    (C[&host=cat],(A[&host="a, [b] c]",range={1,2}]:[&rate=0,5]1,B:1[&&NHX:host=vole:S=x])In[&host=no]);`;
  const tree = await api.readTree(text);
  assert.deepEqual(column(tree, "host"), ["cat", "a, [b] c]", "vole"]);
  assert.deepEqual(column(tree, "range"), ["", "{1,2}", ""]);
  assert.deepEqual(column(tree, "!color"), ["", "#f00", ""]);
  assert.deepEqual(column(await api.readTree(text, { clade: "In" }), "S"), ["", "x"]);
});

test("--tree and --clade choose what is read", () => {
  const text = "(A,B);\n((C:1,D:2)In:5,E:1);";
  const info = JSON.parse(
    cli(["info", "-", "--tree", "2", "--clade", "In", "--json"], text).stdout,
  );
  assert.deepEqual([info.tips, info.totalLength, info.trees], [2, 3, 2]);
  assert.match(cli(["info", "-", "--tree", "3"], text).stderr, /no tree 3: the file holds 2 trees/);
  assert.match(cli(["info", "-", "--tree", "1.5"], text).stderr, /no tree 1.5/);
  assert.match(cli(["info", "-", "--clade", "A"], text).stderr, /is a tip, not a clade/);
});

test("phyloXML", async () => {
  const xml = `<?xml version="1.0"?><phyloxml xmlns="http://www.phyloxml.org"><phylogeny><name>x</name>
    <clade><clade branch_length="1.5"><name>It's &lt;b&gt;</name><property ref="my:host">"cat"</property></clade>
    <clade><branch_length>2</branch_length><taxonomy><code>VELRU</code>
      <scientific_name><![CDATA[Vela rubra]]></scientific_name></taxonomy></clade></clade>
    </phylogeny><phylogeny><clade><name>alone</name></clade></phylogeny></phyloxml>`;
  const tree = await api.readTree(xml);
  assert.equal(newickOf(tree), "('It''s <b>':1.5,'Vela rubra':2);");
  assert.deepEqual(column(tree, "my:host"), ['"cat"', ""]);
  assert.deepEqual(api.tipNames(await api.readTree(xml, { tree: 2 })), ["alone"]);
  await assert.rejects(api.readTree(xml.slice(0, -60)), refused(/cut short.*line [45]/));
  await assert.rejects(api.readTree(xml.replace("1.5", "1,5")), refused(/"1,5" is not a number/));
  await assert.rejects(api.readTree("<html></html>"), refused(/"html", not phyloXML/));
});

test("Auspice JSON, by divergence or by date, at any depth", async () => {
  const dataset = (place) => {
    const tip = (name, at) => ({ name, node_attrs: { ...place(at), country: { value: name } } });
    return JSON.stringify({ tree: { ...tip("r", 1), children: [tip("A", 1.5), tip("B", 3)] } });
  };
  for (const place of [(div) => ({ div }), (at) => ({ num_date: { value: 2000 + at } })]) {
    const tree = await api.readTree(dataset(place));
    assert.equal(newickOf(tree), "(A:0.5,B:2)r;");
    assert.deepEqual(column(tree, "country"), ["A", "B"]);
  }
  const deep = `{"tree":${'{"children":['.repeat(20_000)}{"name":"A"}${"]}".repeat(20_000)}}`;
  assert.equal((await api.readTree(deep)).height, 20_000);
  await assert.rejects(api.readTree('{"tree":"(A,B);"}'), refused(/not an Auspice tree/));
});

test("tables of lineages", async () => {
  const cases = {
    "x\td__B;p__P;g__\ny\td__B;p__P;g__G\nz\td__B;p__Q;g__G\n":
      "((x,(y)g__G)p__P,((z)g__G)p__Q)d__B;",
    "x,d__B;p__P;g__G\ny,d__A;p__P;g__G\n": "((((x)g__G)p__P)d__B,(((y)g__G)p__P)d__A);",
    "d__B;g__G;s__G a\nd__B;g__G;s__G b\n": "('s__G a','s__G b')g__G;",
    "OTU\tTaxonomy\nx\tB(100);P(97);\ny\tB(100);Q(80);\n": "((x)P,(y)Q)B;",
    "Species;Genus;Family;Mass\nrubra;Vela;F;1,5\nOrrin major;Orrin;F;2\n":
      "(('Vela rubra')Vela,('Orrin major')Orrin)F;",
    '"","id","order","family"\n"1","x","O",NA\n"2","y","O","F"\n': "(x,(y)F)O;",
  };
  for (const [table, newick] of Object.entries(cases)) {
    assert.equal(newickOf(await api.readTree(table)), newick);
  }
  assert.deepEqual(column(await api.readTree(Object.keys(cases)[0]), "phylum"), ["P", "P", "Q"]);
  const fenced = "```csv\nid,order,genus,mass\nx,O,G,1\ny,P,H,2\nz,O,H,3\nFrom a list,,,\n```\n";
  const whole = await api.readTree(fenced);
  assert.deepEqual(api.tipNames(whole), ["x", "z", "y", "From a list"]);
  assert.match(whole.notices.join(), /1 row has no lineage, such as "From a list"/);
  assert.deepEqual(api.treeMetadata(whole).columns, ["order", "genus", "mass"]);
  assert.deepEqual(column(await api.readTree(fenced, { clade: "O" }), "mass"), ["1", "3"]);
  await assert.rejects(api.readTree("id,order,genus\n"), refused(/only a header/));
  await assert.rejects(api.readTree("name,mass\nA,1\n"), refused(/This is not a tree/));
  await assert.rejects(api.readTree("My tree\n(A,B);"), refused(/before the tree on line 2/));
});
