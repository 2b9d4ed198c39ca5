// The page, given sequences, species or a taxonomy in place of a tree.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fromRoot, linesOf, output } from "../api/support.mjs";
import { drop, openSample, sampleWith, saved, savedPicks } from "./sample-support.mjs";
import { startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

/** Opens the page, and lists what it fetches from then on. */
async function watched(t) {
  const page = await openSample(t, site);
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  return { page, hasFetched: (pattern) => fetched.some((url) => pattern.test(url)) };
}

test("dropped sequences give the command line's picks, and their records back", async (t) => {
  const { page, hasFetched } = await watched(t);
  const path = fromRoot("data/examples/sequences.fasta");
  await drop(page, { "mine.fa": readFileSync(path) });
  await page.getByText("Guide tree of 60 aligned protein sequences").first().waitFor();
  await sampleWith(page, { k: 6, method: "medoids" });
  const picks = linesOf(output(["sample", path, "-k", "6", "--method", "medoids"]));
  assert.deepEqual(await savedPicks(page), picks);
  const headers = String(await saved(page, "picks.fasta")).match(/(?<=^>).*/gm);
  assert.deepEqual(headers.sort(), picks.toSorted());
  assert.ok(hasFetched(/builders.*\.wasm$/) && !hasFetched(/\.taxonomy$/));
});

test("species are placed in the bundled taxonomy, and anew in a dropped dump", async (t) => {
  const { page, hasFetched } = await watched(t);
  const names = [
    "Homo sapiens",
    "Mus musculus",
    "Zea mays",
    "Vela rubra",
    "Orrin major",
    "Morva alta",
  ];
  await drop(page, { "mine.txt": names.join("\n") });
  await page.getByText("entries in NCBI Taxonomy of 2013").first().waitFor();
  assert.ok(hasFetched(/\.taxonomy$/));
  await sampleWith(page, { k: 2 });
  assert.match(String(await saved(page, "placements.tsv")), /Zea mays\tname\tZea mays\t4577/);

  const dump = spawnSync("tar", ["-czf", "-", "-C", fromRoot("tests/data/taxdump"), "."]).stdout;
  await drop(page, { "taxdump.tar.gz": dump });
  await page.getByText("3 entries in the given taxonomy").first().waitFor();
  await sampleWith(page, { k: 3 });
  assert.deepEqual(await savedPicks(page), ["Morva alta", "Orrin major", "Vela rubra"]);
});
