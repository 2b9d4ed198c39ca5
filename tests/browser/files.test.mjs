// Files that the page must read as the command line does.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { scratchFile } from "../api/support.mjs";
import { choose, openSample, sampleWith, savedPicks, unfold } from "./sample-support.mjs";
import { startSite } from "./support.mjs";

const site = await startSite();
after(site.close);

test("a tree in several gzip members, as bgzip writes, and a list that is a table", async (t) => {
  const page = await openSample(t, site);
  const members = ["((A:1,B:2):1,", "(C:1,D:3):1);", ""].map((part) => gzipSync(part));
  await choose(page, "tree", scratchFile("tree.nwk.gz", Buffer.concat(members)));
  await unfold(page, "Keep and exclude");
  await choose(page, "keep", scratchFile("keep.csv", '"","x"\n"1","A"\n"2","C"\n'));
  await sampleWith(page, { k: 2 });
  assert.deepEqual(await savedPicks(page), ["A", "C"]);
});
