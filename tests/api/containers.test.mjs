// Compressed files, archives and workbooks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { members } from "../../lib/api/formats/archives.js";
import { collect, readText, utf8Bytes, utf8Pieces } from "../../lib/api/formats/content.js";
import { fromRoot, output, scratchFile } from "./support.mjs";

const data = (path) => readFileSync(fromRoot(`tests/data/${path}`));
const four = data("reported/four.nwk").toString();
const entriesOf = (files) => Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
const zip = (files, level = 6) => zipSync(Object.fromEntries(entriesOf(files)), { level });
const tar = (files) =>
  packTar(entriesOf(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));

const packed = {
  gzip: gzipSync(four),
  xz: data("packed/four.nwk.xz"),
  zstd: data("packed/four.nwk.zst"),
  bzip2: data("packed/four.nwk.bz2"),
  zip: zip({ "a/four.nwk": four, "__MACOSX/a/._four.nwk": "fork", "README.md": "notes" }),
  tar: await tar({ ".hidden": "x", "four.nwk": four }),
};

for (const [kind, bytes] of Object.entries(packed)) {
  test(`${kind} is unpacked within the limit, from bytes or a stream`, async () => {
    assert.equal(await readText(bytes), four);
    const byteByByte = ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)));
    assert.equal(Buffer.from(await collect(utf8Pieces(byteByByte))).toString(), four);
    await assert.rejects(collect(utf8Pieces(bytes), 20), { code: "too-large" });
    assert.equal(await readText(bytes), four, "a read that was given up harms no later one");
  });

  test(`${kind} is a tree to the command line`, () => {
    assert.equal(output(["info", scratchFile(kind, bytes), "--names"]), "iso1\niso2\niso3\niso4\n");
  });

  test(`${kind} that is cut short is refused`, async () => {
    for (const size of kind === "tar" ? [1540, 1100] : [12, bytes.length - 9, bytes.length - 1]) {
      await assert.rejects(readText(bytes.subarray(0, size)), { code: "damaged-file" }, `${size}`);
    }
  });
}

test("no changed byte gives other text", async () => {
  const stored = zip({ "four.nwk": four }, 0);
  for (const bytes of [packed.gzip, packed.xz, packed.zstd, packed.bzip2, stored]) {
    for (let at = 10; at < bytes.length; at += 1) {
      const changed = Uint8Array.from(bytes);
      changed[at] ^= 1;
      const outcome = await readText(changed).catch((error) => error.name);
      assert.ok([four, "InputError"].includes(outcome), `byte ${at}: ${outcome}`);
    }
  }
});

test("joined files are read to the end, or refused", async () => {
  const twice = (bytes, gap = 0) => Buffer.concat([bytes, Buffer.alloc(gap), bytes]);
  for (const bytes of [packed.gzip, packed.zstd, packed.bzip2]) {
    assert.equal(await readText(twice(bytes)), four + four);
  }
  assert.equal(await readText(twice(packed.gzip, 7)), four + four);
  assert.equal(await readText(Buffer.concat([packed.gzip, Buffer.alloc(200_000)])), four);
  for (const gap of [0, 200_000]) {
    await assert.rejects(readText(twice(packed.xz, gap)), /several xz files joined/);
  }
});

test("an archive must hold one file of data", async () => {
  const files = { "a.nwk": four, "b/c.tsv": "x\ty\n" };
  for (const bytes of [zip(files), gzipSync(await tar(files))]) {
    const message = /several files: "a.nwk", "b\/c.tsv"/;
    await assert.rejects(readText(bytes), { code: "several-files", message });
  }
  await assert.rejects(readText(zip({})), { code: "empty-file" });
  await assert.rejects(readText(data("packed/locked.zip")), /has a password/);
  await assert.rejects(readText(zip({ "[Content_Types].xml": "", "word/a.xml": "" })), /office/);
  assert.equal(await readText(gzipSync(await tar({ "four.nwk.gz": packed.gzip }))), four);
  const manyLayers = Array.from({ length: 6 }).reduce((bytes) => gzipSync(bytes), four);
  await assert.rejects(readText(manyLayers), /packed several times over/);
  await assert.rejects(utf8Bytes(zip({ big: Buffer.alloc(5e6) }), 1e6), { code: "too-large" });
});

test("members may be read, begun or passed over", async () => {
  const big = "x".repeat(3e6);
  const files = { skipped: big, begun: big, "folder/read": four };
  for (const bytes of [zip(files), gzipSync(await tar(files))]) {
    const seen = [];
    for await (const { name, pieces } of members(bytes)) {
      if (name === "begun") await pieces.next();
      seen.push(name === "folder/read" ? Buffer.from(await collect(pieces)).toString() : name);
    }
    assert.deepEqual(seen, ["skipped", "begun", four]);
  }
  assert.ok((await members(packed.gzip).next()).done);
});

test("a failing disk is not called a damaged file", async () => {
  const fault = new Error("input/output error");
  const start = gzipSync(Buffer.alloc(5000, 65), { level: 0 }).subarray(0, 2000);
  const stream = ReadableStream.from(
    (function* () {
      yield start;
      throw fault;
    })(),
  );
  await assert.rejects(collect(utf8Pieces(stream)), fault);
});

function workbook(...sheets) {
  const each = (write) => sheets.map((_, at) => write(at + 1)).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((n) => `<sheet name="S${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      sheets.map((rows, at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
  });
}

test("a workbook's one sheet with data becomes a table", async () => {
  const text = (place, value) => `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = `<row r="1">${text("A1", "007")}${text("C1", 'a "b"')}</row>
    <row r="3"><c r="A3"><v>0.10000000000000001</v></c><c r="B3" s="1"><v>43831</v></c><c r="C3" t="b"><v>1</v></c></row>`;
  assert.equal(
    await readText(workbook("", rows)),
    '007\t\t"a ""b"""\n\t\t\n0.1\t2020-01-01\tTRUE\n',
  );
  await assert.rejects(readText(workbook(rows, rows)), /several sheets with data: "S1", "S2"/);
  await assert.rejects(readText(zip({ "xl/workbook.xml": "<a>" })), { code: "damaged-file" });
});
