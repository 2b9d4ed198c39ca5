// Serves the built site and opens it in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { fromRoot } from "../api/support.mjs";
import { findChromium } from "../programs.mjs";

async function serveSite() {
  const server = spawn(process.execPath, [fromRoot("lib/cli/main.js"), "serve", "--port", "0"]);
  process.on("exit", () => server.kill());
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

/** `open` gives a fresh page, whose `problems` lists its errors and its requests to other origins. */
export async function startSite() {
  const { url, stop } = await serveSite();
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--no-pings"],
  });

  async function open(address = "", options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const target = new URL(address, url);
    page.problems = [];
    page.on("pageerror", (error) => page.problems.push(error.message));
    page.on("console", (entry) => entry.type() === "error" && page.problems.push(entry.text()));
    page.context().on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== target.origin)
        page.problems.push(request.url());
    });
    await page.goto(target.href);
    return page;
  }

  async function close() {
    await browser.close();
    stop();
  }

  return { url, browser, open, close };
}

/** Runs `act`, and gives the name and bytes of the file that it saves. */
export async function downloaded(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const { violations } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
