// Driving the Sample view as a user does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fromRoot } from "../api/support.mjs";
import { downloaded } from "./support.mjs";

/** Waits until nothing has matched `busy` for some frames in a row. */
async function untilQuiet(page, busy, frames) {
  const isQuiet = async ([busy, frames]) => {
    for (let frame = 0; frame < frames; frame++) {
      await new Promise(requestAnimationFrame);
      if (document.querySelector(busy)) return false;
    }
    return true;
  };
  const deadline = Date.now() + 120_000;
  while (!(await page.evaluate(isQuiet, [busy, frames]))) {
    if (Date.now() > deadline) throw new Error("The page stays busy.");
  }
}

/** Waits until nothing is being computed or drawn. */
export async function settled(page) {
  await page.locator("canvas").waitFor();
  await untilQuiet(page, ".activity, [aria-busy=true]", 4);
}

/** Waits until the lesson's step shows the answer to its present settings. */
export async function answered(page) {
  await page.locator(".answered").first().waitFor();
  await untilQuiet(page, ".activity, [aria-busy=true], .chart:empty", 8);
}

/** A page for one test, which fails if the page has an error or makes an outside request. */
export async function openSample(t, site, address, options) {
  const page = await site.open(address, options);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  await settled(page);
  return page;
}

export async function choose(page, input, path) {
  await page.locator(`input[type=file][name=${input}]`).setInputFiles(path);
  await settled(page);
}

/** Drops files, given as contents by name, on the page or on the zone that has these words. */
export async function drop(page, files, zone) {
  const encoded = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of all) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent("body", "dragover", { dataTransfer });
  await (zone ? page.getByText(zone) : page.locator("body")).dispatchEvent("drop", {
    dataTransfer,
  });
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

/** On a phone, shows "Details" or "Settings" under the picture. */
export async function showPane(page, name) {
  const choice = page.getByRole("radio", { name, exact: true });
  if (await choice.isVisible()) await choice.click();
}

export async function unfold(page, title) {
  await showPane(page, "Settings");
  const fold = page.locator("details", { has: page.locator("summary", { hasText: title }) });
  if ((await fold.getAttribute("open")) === null) await fold.locator("summary").click();
}

export async function sampleWith(page, { k, seed, method, draws } = {}) {
  await unfold(page, "Method and seed");
  if (method) await page.getByLabel("Method", { exact: true }).selectOption(method);
  for (const [label, value] of Object.entries({ "Tips to pick": k, Seed: seed, Draws: draws })) {
    if (value !== undefined)
      await page.getByRole("spinbutton", { name: label }).fill(String(value));
  }
  await page.getByRole("button", { name: "Sample", exact: true }).click();
  await settled(page);
}

export const headline = (page) => page.locator(".summary-title h2").textContent();

export async function saved(page, fileName) {
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const { bytes } = await downloaded(page, () =>
    page.getByRole("button", { name: fileName }).click(),
  );
  await page.keyboard.press("Escape");
  return bytes;
}

export async function savedPicks(page) {
  return String(await saved(page, "picks.txt"))
    .trimEnd()
    .split("\n");
}

/** How many of the picture's pixels have the picks' colour. */
export function pickPixels(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red - data[at + 2] > 100).length;
  });
}

/** All that the page and its worker fetch until the first example is shown, gzipped. */
export async function firstVisitBytes(site) {
  const page = await site.browser.newPage();
  const paths = new Set();
  page.context().on("request", (request) => paths.add(new URL(request.url()).pathname));
  await page.goto(site.url);
  await settled(page);
  await page.close();
  assert.ok([...paths].some((path) => path.endsWith(".wasm")));
  return [...paths]
    .map((path) => gzipSync(readFileSync(fromRoot(`dist${path === "/" ? "/index.html" : path}`))))
    .reduce((sum, bytes) => sum + bytes.length, 0);
}
