import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "#api";
import { metadataTable } from "../../lib/api/exports/tables.js";
import { refused } from "./support.mjs";

const tree = await api.readTree("(Alba,Vela_rubra,Cato);");
const masses = async (table) => [...api.numberColumn(await api.readMetadata(tree, table), "mass")];
const tableOf = (cells) =>
  `id\tmass\n${cells.map((cell, tip) => `${api.tipNames(tree, [tip])}\t${cell}\n`).join("")}`;

test("one table, however it was saved", async () => {
  for (const table of [
    "id,mass\rAlba,1.5\rVela rubra,2\r",
    "sep=;\r\nid;mass\r\nAlba;1,5\r\nVela_rubra;2\r\n",
    "Masses\nid,mass\nAlba,1.5\nVela_rubra,2\n",
    "Masses, 2020\n\nid,mass\nAlba,1.5\nVela_rubra,2\n",
    "Masses;;\n;;\nmass;note;id\n1,5;a, b;Alba\n2;;Vela_rubra\n",
    "# made by hand, in May\nid\tmass\tnote\nAlba\t1.5\nVela_rubra\t2\n",
    "mass\nAlba\t1.5\nVela_rubra\t2\nCato\tNA\n",
    '"mass" "note"\n"Nobody" 7 "x"\n"Alba" 1.5 "a b"\n"Vela_rubra" 2 "c"\n',
    " id , mass ,,\n Alba , 1.5 ,,\nVela_rubra,2,,\nAlba,1.5,,\n",
    'id, mass\n"Alba", "1.5"\nVela_rubra, 2\n',
    'id\tmass\tnote\nAlba\t1.5\t"big" one\nVela_rubra\t2\t5" long\n',
  ]) {
    assert.deepEqual(await masses(table), [1.5, 2, Number.NaN], table);
  }
});

test("a table without a header keeps its first row", async () => {
  const metadata = await api.readMetadata(tree, "Cato\tnorth\nAlba\tsouth\n");
  assert.deepEqual(api.textColumn(metadata, "column 2"), ["south", "", "north"]);
});

test("what a comma means is settled by the column, or refused", async () => {
  assert.deepEqual(await masses(tableOf(["1,234", "0,5", "1.000,5"])), [1.234, 0.5, 1000.5]);
  assert.deepEqual(await masses(tableOf(["1,234", "2,345.5", "1e3"])), [1234, 2345.5, 1000]);
  assert.deepEqual(await masses(tableOf(["1.234", "1 000", "\u22122"])), [1.234, 1000, -2]);
  await assert.rejects(
    masses(tableOf(["7", "1,234"])),
    refused(/line 3: "1,234" could be 1234 or 1.234/),
  );
  await assert.rejects(masses(tableOf(["1.234", "0,5"])), refused(/could be/));
  for (const cell of ["heavy", "0x10", "1e999", "1.2.3"]) {
    await assert.rejects(masses(tableOf([cell])), refused(/"mass", line 2: .* is not a number/));
  }
});

test("broken tables are refused with cause and place", async () => {
  const cases = [
    ["id,mass\nAlba,1,5\nCato,2,5\n", /Line 2 has 3 cells, but the header has 2/],
    ['id,mass\nAlba,1\nCato,"2\nVela_rubra,3\n', /Line 3 has a quotation mark/],
    ["id,mass\nAlbo,1\n", /No column holds.*did you mean "Alba"/],
    ["id,size\nAlba,1\n", /no column called "mass". The columns are "id", "size"/],
    ["prey,hunter,mass\nAlba,Cato,1\nCato,Alba,2\n", /"prey" and "hunter" both match/],
    [Buffer.from("id,mass\nS\xe3o,1\n", "latin1"), /Line 2 is not UTF-8/],
    ["\n,\n", /empty/],
    [`id,mass${"\n".repeat(3_000_001)}`, /limit is 3,000,000 lines/],
  ];
  for (const [table, message] of cases) await assert.rejects(masses(table), refused(message));
});

test("row numbers are not taken for numeric ids", async () => {
  const numeric = await api.readTree("(1,2,3);");
  const metadata = await api.readMetadata(
    numeric,
    '"","id","x"\n"1",3,"c"\n"2",1,"a"\n"3",2,"b"\n',
  );
  assert.deepEqual(api.textColumn(metadata, "x"), ["a", "b", "c"]);
});

test("a name that a tree builder changed is suggested", async () => {
  const { unmatched } = api.matchNames(await api.readTree("(A/Town_X/12,B);"), ["A/Town#X/12"]);
  assert.deepEqual(unmatched, [{ name: "A/Town#X/12", suggestions: ["A/Town_X/12"] }]);
});

test("accents match in either encoding", async () => {
  const accented = await api.readTree("(S\u00e3o_x,Tome\u0301);");
  assert.deepEqual([...api.matchNames(accented, ["Sa\u0303o\u00a0x", "Tom\u00e9"]).tips], [0, 1]);
});

test("a table read without a tree finds its header", async () => {
  for (const table of ["Counts, raw\ngene,A,B\ng1,1,0\ng2,0,1\n", "A\tB\ng1\t1\t0\ng2\t0\t1\n"]) {
    const { columns, rows } = await api.readTable(table);
    assert.deepEqual([columns.slice(1), rows.length], [["A", "B"], 2], table);
  }
});

test("a column's values and title match in either encoding of an accent", async () => {
  const metadata = await api.readMetadata(tree, "id,pai\u0301s\nAlba,Peru\u0301\nCato,Per\u00fa\n");
  for (const value of ["Peru\u0301", "Per\u00fa"]) {
    const where = [{ column: "pa\u00eds", value }];
    assert.deepEqual([...api.chooseTips(tree, { where }, metadata)], [0, 2]);
  }
});

test("only the rows of tips need hold numbers", async () => {
  assert.deepEqual(await masses("id,mass\nCato,2\nAlba,1\nTotal,about 3\n"), [1, Number.NaN, 2]);
});

test("one list, however it was saved", async () => {
  for (const list of [
    "name\nAlba\nCato\n",
    '"x"\n"Alba"\n"Cato"\n',
    '"","x"\n"1","Alba"\n"2","Cato"\n',
    '"x"\n"1" "Alba"\n"2" "Cato"\n',
    "Alba,,\nCato,,\n",
    "Alba, Cato",
    "why\tTip name\nshort\tAlba\nodd\tCato\n",
    "# left out in May\nAlba # too short\n\nCato\n",
    ">Alba\nACGT\n>Cato partial cds\nAC\n",
  ]) {
    const { tips, unmatched } = api.matchNames(tree, await api.readTipList(list, tree));
    assert.deepEqual([[...tips], unmatched], [[0, 2], []], list);
  }
});

test("a list keeps its misspelt names, and tips that look like other text", async () => {
  for (const list of ["sample_1\nCato\n", "sample_1,north\nCato,south\n"]) {
    assert.deepEqual(await api.readTipList(list, tree), ["sample_1", "Cato"]);
  }
  const odd = await api.readTree("(name,'#1','a, b','c #2');");
  const names = ["name", "#1", "a, b", "c #2", "Nobody"];
  assert.deepEqual(await api.readTipList(names.join("\n"), odd), names);
});

const countries = async (table) => api.textColumn(await api.readMetadata(tree, table), "country");

test("an odd quotation mark affects its own cell only", async () => {
  for (const [table, lab] of [
    ['id\tlab\tcountry\nAlba\t"Alfa" Institute\tPeru\nCato\tG\t"Peru"\n', '"Alfa" Institute'],
    ['"id"\t"lab"\t"country"\n"Alba"\t"I \\"Alfa\\""\t"Peru"\n"Cato"\t"G"\t"Peru"\n', 'I "Alfa"'],
    ['"id","lab","country"\n"Alba","\\"A\\", B","Peru"\n"Cato","G","Peru"\n', '"A", B'],
    ['"id","lab","country"\n"Alba","C:\\dir\\","Peru"\n"Cato","G","Peru"\n', "C:\\dir\\"],
    ['id,lab,country\nAlba,"Street 1,\nTown",Peru\nCato,G,Peru\n', "Street 1,\nTown"],
  ]) {
    const metadata = await api.readMetadata(tree, table);
    assert.deepEqual(api.textColumn(metadata, "country"), ["Peru", "", "Peru"], table);
    assert.deepEqual(api.textColumn(metadata, "lab", [0]), [lab]);
  }
});

test("a quotation mark that swallows rows is refused with its line", async () => {
  const table = 'id,by,country\nAlba,"Aa,Chile\nVela_rubra,Bb,Peru\nCato,Cc",Kenya\n';
  for (const text of [table, table.replaceAll(",", "\t"), table.replace('Cc"', '"Cc"')]) {
    await assert.rejects(countries(text), { code: "stray-quote", fields: { line: 2 } });
  }
});

test("a large table reads the same wherever its batches end", async () => {
  const names = Array.from({ length: 30_000 }, (_, tip) => `t${tip}`);
  const notes = names.map((name, tip) => `${"\u00e9".repeat(tip % 17)}"${name}",\n\n${tip}`);
  const large = await api.readTree(`(${names});`);
  const rows = names.map((name, tip) => `${name},"${notes[tip].replaceAll('"', '""')}"\n`);
  for (const end of ["\n", "\r\n", "\r"]) {
    const bytes = Buffer.from(`id,note\n${rows.join("")}`.replaceAll("\n", end));
    const pieces = Array.from({ length: Math.ceil(bytes.length / 997) }, (_, at) =>
      bytes.subarray(997 * at, 997 * (at + 1)),
    );
    for (const content of [bytes, ReadableStream.from(pieces)]) {
      assert.deepEqual(api.textColumn(await api.readMetadata(large, content), "note"), notes);
    }
    const broken = Buffer.concat([bytes, Buffer.from('x,"a"b\n')]);
    await assert.rejects(api.readMetadata(large, broken), { fields: { line: 90_002 } });
  }
});

test("QIIME's row of types and MetaPhlAn's higher ranks are no tips", async () => {
  const qiime = "Feature ID\tTaxon\n#q2:types\tcategorical\nx\td__B; p__A\ny\td__B; p__C\n";
  assert.deepEqual(api.tipNames(await api.readTree(qiime)), ["x", "y"]);
  const ranks = ["k__B", "k__B|g__V", "k__B|g__V|s__V_a", "k__B|g__V|s__V_b", "k__B|g__N"];
  const profile = await api.readTree(
    `#mpa_v30\nclade_name\tgut\n${ranks.map((rank, at) => `${rank}\t${at}\n`).join("")}`,
  );
  assert.deepEqual(api.tipNames(profile), ["s__V_a", "s__V_b", "g__N"]);
  assert.deepEqual([...api.numberColumn(api.treeMetadata(profile), "gut")], [2, 3, 4]);
  assert.match(profile.notices.join(), /2 rows are clades of other rows, such as "k__B"/);
});

test("a constant prefix is bridged in tables, lists and FASTA, with a notice", async () => {
  const gtdb = await api.readTree("(RS_GCF_1.1,GB_GCA_2.1,RS_GCF_3.1);");
  const metadata = await api.readMetadata(gtdb, "n,accession\n1,GCF_3.1\n2,GCA_2.1\n3,GCF_1.1\n");
  assert.deepEqual(api.textColumn(metadata, "n"), ["3", "2", "1"]);
  assert.match(metadata.notices.join(), /"RS_" or "GB_": "GCF_3.1" is the tip "RS_GCF_3.1"/);
  for (const list of [
    "GCF_3.1\nGCA_2.1\n",
    "id,n\nGCF_3.1,1\nGCA_2.1,2\n",
    ">GCF_3.1 x\nA\n>GCA_2.1\n",
  ]) {
    const { tips, notices } = api.matchNames(gtdb, await api.readTipList(list, gtdb));
    assert.deepEqual([[...tips], notices.length], [[1, 2], 1], list);
  }
  const picked = await api.pickSequences(gtdb, [1], ">GCF_1.1\nAA\n>GCA_2.1 complete\nCC\n");
  assert.equal(Buffer.from(picked.bytes).toString(), ">GCA_2.1 complete\nCC\n");
});

test("a FASTA header may be name|accession|date", async () => {
  const fasta = ">Alba|E1|2021-01-01\nA\n>Vela rubra|E2|2021-01-01\nC\n>Cato|E3|2021\nG\n";
  const { bytes, notices } = await api.pickSequences(tree, [1], fasta);
  assert.equal(Buffer.from(bytes).toString(), ">Vela rubra|E2|2021-01-01\nC\n");
  assert.match(notices.join(), /by field 1 of the file's names/);
  const mixed = await api.pickSequences(tree, [0, 2], ">Alba\nA\n>Other|Cato\nC\n");
  assert.deepEqual([...mixed.missing], [2]);
});

test("names with spaces around them read back from our own files", async () => {
  const spaced = await api.readTree("(' lead','trail ',c,' c','c ');");
  for (const tip of [0, 1, 2, 3, 4]) {
    const list = await api.readTipList(`${api.tipNames(spaced, [tip])}\n`, spaced);
    assert.deepEqual([...api.matchNames(spaced, list).tips], [tip]);
  }
  const table = await api.readMetadata(spaced, api.tipTable(spaced, { x: [1, 2] }, [0, 1]));
  assert.deepEqual(api.textColumn(table, "x", [0, 1]), ["1", "2"]);
});

test("a signed number is no formula, and other signed text is", async () => {
  const names = ["-1e5", "+1,5", "-e5", "-1+1", "@x"];
  const signed = await api.readTree(`(${names.map((name) => `'${name}'`)});`);
  const guarded = ["tip", "-1e5", "+1,5", "'-e5", "'-1+1", "'@x", ""].join("\n");
  assert.equal(Buffer.from(api.tipTable(signed, {})).toString(), guarded);
  assert.equal(await metadataTable(signed, [0, 1, 2, 3, 4], api.treeMetadata(signed)), guarded);
});
