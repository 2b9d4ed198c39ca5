// A small phone, and messages that must not hide what they are about.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answered, drop, openSample, press, settled, showPane } from "./sample-support.mjs";
import { startSite } from "./support.mjs";
import { newick } from "./workspace-support.mjs";

const site = await startSite();
after(site.close);

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

test("on a phone, the tabs and the settings are next to the picture", async (t) => {
  const page = await openSample(t, site, "", phone);
  for (const [pane, selector] of Object.entries({
    Details: ".sample-panel",
    Settings: ".sidebar-more",
  })) {
    await showPane(page, pane);
    const picture = await page.locator(".sample-picture").boundingBox();
    const gap = (await page.locator(selector).boundingBox()).y - picture.y - picture.height;
    assert.ok(gap >= 0 && gap < 80, `${pane}: ${gap} pixels`);
  }
});

test("nothing scrolls sideways at 360 pixels", async (t) => {
  const page = await openSample(t, site, "", phone);
  const long = "a_file_name_with_no_break_in_it_".repeat(4);
  await drop(page, { [`${long}.nwk`]: newick });
  await drop(page, { "second.nwk": newick });
  await press(page, "Undo");
  await drop(page, { [`${long}.csv`]: "name,x\nnobody,1\n" });
  assert.equal(await pageWidth(page), 360);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await answered(page);
  assert.equal(await pageWidth(page), 360);
  await page.getByRole("link", { name: "Kernels", exact: true }).click();
  await page.locator(".results").waitFor();
  assert.equal(await pageWidth(page), 360);
});

for (const [name, options] of Object.entries({ desktop: {}, phone })) {
  test(`an error covers neither the settings nor the result, on a ${name}`, async (t) => {
    const page = await openSample(t, site, "", options);
    await page.getByLabel("Tips to pick").fill("5000");
    await settled(page);
    const error = await page.getByRole("alert").boundingBox();
    for (const selector of [".sidebar-tree", ".sidebar-go", ".sample-summary", ".sample-picture"]) {
      const box = await page.locator(selector).boundingBox();
      const isApart = (start, size) =>
        box[start] + box[size] <= error[start] || error[start] + error[size] <= box[start];
      assert.ok(isApart("x", "width") || isApart("y", "height"), selector);
    }
  });
}
