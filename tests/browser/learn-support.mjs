// Driving the Learn view as a student does.
import assert from "node:assert/strict";
import { answered } from "./sample-support.mjs";

export async function openStep(site, t, address, options) {
  const page = await site.open(address, {
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  await answered(page);
  return page;
}

export async function goToStep(page, step) {
  const tab = `.learn > nav a[href$="=${step}"]`;
  await page.locator(tab).click();
  await page.locator(`${tab}[aria-current]`).waitFor();
  await answered(page);
}

export async function set(page, label, value) {
  const field = page.getByLabel(label, { exact: true });
  await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
  await answered(page);
}

export async function copiedLink(page) {
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const readouts = (page) => texts(page, ".readouts dd");
