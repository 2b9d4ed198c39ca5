// The libraries that unpack files must work under the page's policy.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../api/support.mjs";
import { choose, headline, openSample } from "./sample-support.mjs";
import { startSite } from "./support.mjs";
import { shownFile } from "./workspace-support.mjs";

const site = await startSite();
after(site.close);

const pages = { site: site.url, "one-file page": pathToFileURL(fromRoot("dist/phylodpp.html")) };
const trees = [
  "packed/four.nwk.xz",
  "packed/four.nwk.zst",
  "packed/four.nwk.bz2",
  "reported/artifact.qza",
];

for (const [name, address] of Object.entries(pages)) {
  test(`the ${name} unpacks every kind of file`, async (t) => {
    const page = await openSample(t, site, `${address}#sample?example=paper&k=3`);
    for (const tree of trees) {
      await choose(page, "tree", fromRoot(`tests/data/${tree}`));
      assert.equal(await shownFile(page), basename(tree));
      assert.match(await headline(page), /of 4 tips/);
    }
    for (const table of ["workbook.xlsx", "download.tar.gz"]) {
      await choose(page, "metadata", fromRoot(`tests/data/reported/${table}`));
      assert.ok((await page.locator(".sidebar").textContent()).includes(table), table);
    }
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}
