import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { makeTree } from "../bench/shapes.mjs";
import { assertClose, refused } from "./support.mjs";

const tree = await api.readTree("((iso1:1,iso2:2):1,(iso3:1,iso4:2):2);");
const tabs = (...lines) => `${lines.join("\n").replaceAll("|", "\t")}\n`;
const plain = ["gene|iso1|iso2|iso3|iso4", "fam1|1|2|0|0", "fam2|0|0|1|1", "fam3|1|0|1|0"];

async function read(table) {
  const kernel = await api.profileKernel(tree, table);
  return { names: api.objectNames(kernel), matrix: [...api.gram(kernel)] };
}

const roaryColumns = [
  "Gene,Non-unique Gene name,Annotation,No. isolates,No. sequences,Avg sequences per isolate",
  "Genome Fragment,Order within Fragment,Accessory Fragment,Accessory Order with Fragment,QC",
  "Min group size nuc,Max group size nuc,Avg group size nuc,iso1,iso2,iso3,iso4",
].join();
const quoted = (line) => `"${line.replaceAll(",", '","')}"`;

for (const [name, table] of Object.entries({
  "a Total row": tabs(...plain, "Total|2|2|2|1"),
  "a row of sums without a name": tabs(...plain, "|2|2|2|1"),
  "a last column of names": tabs(...plain.map((row) => row.replace(/^(\w+)\|(.*)/, "$2|$1"))),
  "Roary's CSV": [
    roaryColumns,
    "fam1,,transporter,2,3,1.5,1,7,,,,300,300,300,A_01,B_07\tB_08,,",
    "fam2,,kinase,2,2,1,1,8,,,,90,96,93,,,C_03,D_09",
    "fam3,,unknown protein,2,2,1,2,1,,,,60,60,60,A_44,,C_51,",
  ]
    .map(quoted)
    .join("\r\n"),
  "Panaroo's CSV": tabs(
    "Gene,Non-unique Gene name,Annotation,iso1,iso2,iso3,iso4",
    "fam1,,transporter,A_01,B_07;B_08,,",
    "fam2,,kinase,,,2_refound_1_stop,D_09",
    "fam3,,unknown protein,A_44,,C_51,",
  ),
  "OrthoFinder's groups": tabs(
    "Orthogroup|iso1|iso2|iso3|iso4",
    "fam1|a1|b1, b2||",
    "fam2|||c1|4711",
    "fam3|a2||c2|",
  ),
  "OrthoFinder's counts": tabs(
    "Orthogroup|iso1|iso2|iso3|iso4|Total",
    "fam1|1|2|0|0|3",
    "fam2|0|0|1|1|2",
    "fam3|1|0|1|0|2",
  ),
  "CAFE's counts": tabs(
    "Desc|Family ID|iso1|iso2|iso3|iso4",
    ...plain.slice(1).map((row) => `(null)|${row}`),
  ),
  "QIIME's OTU table": tabs(
    "# Constructed from biom file",
    "#OTU ID|fam1|fam2|fam3|taxonomy",
    "iso1|1.0|0.0|1.0|k__Bacteria; p__Alpha",
    "iso2|2.0|0.0|0.0|k__Bacteria; p__Alpha",
    "iso3|0.0|1.0|1.0|k__Bacteria; p__Beta",
    "iso4|0.0|1.0|0.0|Unassigned",
  ),
  "ABRicate's summary": tabs(
    "#FILE|NUM_FOUND|fam1|fam2|fam3",
    "out/iso1.tab|2|100.00|.|99.10",
    "out/iso2.tab|1|100.00;87.20|.|.",
    "out/iso3.tab|2|.|98.00|100.00",
    "out/iso4.tab|1|.|100.00|.",
  ),
  "a table of marks and blanks": tabs(plain[0], "fam1|x|x||", "fam2|||x|x", "fam3|x||x|"),
})) {
  test(`${name} gives the kernel of the plain table`, async () => {
    assert.deepEqual(await read(table), await read(tabs(...plain)));
  });
}

test("a blank is unknown in a table that writes its absences", async () => {
  const withCell = (cell) => tabs(...plain.slice(0, 3), `fam3|1|${cell}|1|0`);
  assert.deepEqual(await read(withCell("")), await read(withCell("NA")));
  assert.notDeepEqual(await read(withCell("")), await read(withCell("0")));
  assert.match((await api.profileKernel(tree, withCell(""))).notices.join(), /read as unknown/);
});

test("cells that could mean either state are refused, with their place", async () => {
  for (const [rows, message] of [
    [["fam1|P|P|A|A", "fam2|A|A|P|P"], /Line \d, column "iso1": "[PA]"/],
    [["fam1|1|0|0|0", "fam2|1|-3|0|0"], /Line 3, column "iso2": "-3"/],
    [["fam1|1|1||", "fam2||l||"], /Line 3, column "iso2": "l"/],
  ]) {
    await assert.rejects(read(tabs(plain[0], ...rows)), refused(message));
  }
});

test("a table without the genes' names is refused", async () => {
  await assert.rejects(read(tabs("iso1|iso2|iso3", "1|0|1")), refused(/Every column is a tip's/));
});

test("nearest takes more distinct genes than a matrix may, and agrees with the matrix", async () => {
  const wide = await api.readTree(makeTree("yule", 14));
  const header = ["gene", ...api.tipNames(wide)].join("|");
  const rows = Array.from({ length: 9000 }, (_, gene) =>
    [`g${gene}`, ...gene.toString(2).padStart(14, "0")].join("|"),
  );
  const all = await api.profileKernel(wide, tabs(header, rows.join("\n")));
  const few = await api.profileKernel(wide, tabs(header, ...rows.slice(-50)));
  const { names, distances } = api.nearest(all, { to: "g8999" });
  const matrix = api.distanceMatrix(few);
  for (const [gene, name] of api.objectNames(few).slice(0, -1).entries()) {
    assertClose(distances[names.indexOf(name)], matrix[49 * 50 + gene]);
  }
  assert.throws(() => api.pca(all), { code: "too-many", message: /8,000 different profiles/ });
});

test("repeated profiles do not count towards the limit of a matrix", async () => {
  const rows = Array.from(
    { length: 9000 },
    (_, gene) => `g${gene}|${gene % 3 ? "1|1|0|0" : "0|0|1|1"}`,
  );
  const kernel = await api.profileKernel(tree, tabs(plain[0], rows.join("\n")));
  assertClose(api.pca(kernel).explained[0], 1);
  const { names, distances } = api.nearest(kernel, { to: "g0", count: 1 });
  assert.deepEqual([names[0], distances[0]], ["g3", 0]);
});

test("a gene is found by a whole part of its name, if only one has it", async () => {
  const names = ["ko:K003990", "ko:K00399", "ko:K00401"];
  const kernel = await api.profileKernel(
    tree,
    tabs(plain[0], ...names.map((name) => `${name}|1|0|0|1`)),
  );
  assert.equal(api.nearest(kernel, { to: "k00399" }).to, "ko:K00399");
  assert.deepEqual(
    api.searchObjects(kernel, "K00399").map(({ index }) => index),
    [1, 0],
  );
  assert.throws(() => api.nearest(kernel, { to: "ko" }), refused(/found in "ko:K003990", /));
  assert.throws(() => api.nearest(kernel, { to: "K004" }), refused(/found in "ko:K00401"\./));
});
