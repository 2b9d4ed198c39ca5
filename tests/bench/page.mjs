// Times the page in Chromium. The clocks run inside the page, so driving it costs nothing.
import { existsSync, readFileSync } from "node:fs";
import { readTree, tipNames } from "phylodpp";
import { scratchFile } from "../api/support.mjs";
import { addTracks, colourBy, setFigure } from "../browser/picture-support.mjs";
import { choose, firstVisitBytes, settled } from "../browser/sample-support.mjs";
import { startSite } from "../browser/support.mjs";
import { median, treeFile } from "./measure.mjs";

/** Runs in the page. A picture is painted when its canvas is cleared. */
function installClocks() {
  const clocks = { paints: [], tasks: [] };
  window.clocks = clocks;
  new PerformanceObserver((list) => {
    clocks.tasks.push(...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const { fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (...area) {
    queueMicrotask(() => {
      const result = document.querySelector(".summary-title")?.textContent;
      clocks.paints.push({
        at: performance.now(),
        result,
        isFinal: this.canvas.ariaBusy === "false",
      });
    });
    fillRect.apply(this, area);
  };
  const start = () => {
    const before = document.querySelector(".summary-title")?.textContent;
    Object.assign(clocks, { start: performance.now(), before, paints: [], tasks: [] });
  };
  for (const type of ["change", "submit", "pointerdown"]) addEventListener(type, start, true);
}

/** Milliseconds from the user's action until the picture shows the new result. */
async function timeToPicture(page, act) {
  await act();
  await settled(page);
  return page.evaluate(() => {
    const isNew = ({ result, isFinal }) => isFinal && result && result !== clocks.before;
    return clocks.paints.find(isNew).at - clocks.start;
  });
}

async function timeToOpen(page, path, k) {
  await page.getByLabel("Tips to pick").fill(String(k));
  return timeToPicture(page, () => page.locator("input[name=tree]").setInputFiles(path));
}

const longestTask = (page) => page.evaluate(() => Math.max(0, ...clocks.tasks));

/** Pictures painted a second, while `everyFrame` runs for three seconds. */
function frameRate(page, everyFrame) {
  return page.evaluate(async (zooms) => {
    const canvas = document.querySelector("canvas");
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const start = performance.now();
    clocks.paints = [];
    for (let now = start; now < start + 3000; now = await new Promise(requestAnimationFrame)) {
      if (!zooms) continue;
      const phase = (now - start) / 500;
      const place = {
        clientX: left + width / 2,
        clientY: top + height * (0.5 + 0.4 * Math.sin(3 * phase)),
      };
      canvas.dispatchEvent(
        new WheelEvent("wheel", { ...place, deltaY: -80 * Math.sin(phase), cancelable: true }),
      );
    }
    return (1000 * clocks.paints.length) / (performance.now() - start);
  }, everyFrame === "zoom");
}

/** The highest peak among the browser's renderers, which hold the workers too. Linux only. */
async function peakMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const peaks = processInfo
    .filter(({ type, id }) => type === "renderer" && existsSync(`/proc/${id}/status`))
    .map(
      ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] * 1.024e-3,
    );
  return peaks.length > 0 ? Math.max(...peaks) : Number.NaN;
}

/** Neighbours seldom share a value, which is the most work to draw. */
async function tableFor(path) {
  const lines = tipNames(await readTree(readFileSync(path))).map((name, tip) => {
    const mixed = Math.imul(tip, 2654435761) >>> 8;
    return `${name},c${mixed % 20},h${(mixed >> 5) % 5},${(mixed >> 9) % 1000}\n`;
  });
  return scratchFile("tracks.csv", `id,country,host,length\n${lines.join("")}`);
}

/** Zooms a million tips with three tracks, one of which colours the branches too. */
async function benchTracks(page, add) {
  const path = treeFile("yule", 1e6);
  await timeToOpen(page, path, 1000);
  await choose(page, "metadata", await tableFor(path));
  await colourBy(page, "column:country");
  await addTracks(page, "host", "length");
  await setFigure(page, "Ladderise", "small-first");
  await page.getByRole("button", { name: "Figure", exact: true }).click();
  for (const layout of ["Rectangular", "Radial"]) {
    await page.getByRole("radio", { name: layout }).click();
    await page.locator("canvas").press("0");
    await settled(page);
    const name = `yule 1,000,000, three tracks, ${layout.toLowerCase()}, zoom`;
    add(name, await frameRate(page, "zoom"), "frames/s");
  }
}

/** Gives rows of {name, value, unit}. `largest: 0` leaves out the slowest part. */
export async function benchPage({ largest = 10_000_000 } = {}) {
  const site = await startSite();
  const rows = [];
  const add = (name, value, unit) => rows.push({ name: `page: ${name}`, value, unit });
  const onFreshPage = async (measure) => {
    const page = await site.open();
    await settled(page);
    await page.evaluate(installClocks);
    await measure(page);
    await page.close();
  };
  try {
    add("first visit, gzipped", (await firstVisitBytes(site)) / 1000, "kB");
    await onFreshPage(async (page) => {
      await timeToOpen(page, treeFile("yule", 1400), 50);
      const click = () => page.getByRole("button", { name: "Sample", exact: true }).click();
      const times = [];
      for (let round = 0; round < 9; round++) times.push(await timeToPicture(page, click));
      add("yule 1,400, k = 50, Sample to picture", median(times), "ms");
      await page.getByRole("radio", { name: "Chain" }).click();
      await page.getByLabel("Speed").press("End");
      await page.getByRole("button", { name: "Play" }).click();
      add("yule 1,400, k = 50, live chain", await frameRate(page), "frames/s");
    });
    const trees = {
      "all life": treeFile("life"),
      "yule 1,000,000": treeFile("yule", 1e6),
      "outbreak 1,000,000": treeFile("outbreak", 1e6),
      "star 1,000,000": treeFile("star", 1e6),
      "caterpillar 100,000": treeFile("caterpillar", 1e5),
    };
    for (const [name, path] of Object.entries(trees)) {
      await onFreshPage(async (page) => {
        add(`${name}, k = 1000, file to picture`, await timeToOpen(page, path, 1000), "ms");
        add(`${name}, zoom`, await frameRate(page, "zoom"), "frames/s");
        add(`${name}, longest task (0 if under 50)`, await longestTask(page), "ms");
      });
    }
    await onFreshPage((page) => benchTracks(page, add));
    if (largest > 0) {
      await onFreshPage(async (page) => {
        const name = `yule ${largest.toLocaleString("en")}`;
        add(
          `${name}, k = 1000, file to picture`,
          await timeToOpen(page, treeFile("yule", largest), 1000),
          "ms",
        );
        add(`${name}, peak memory`, await peakMegabytes(site.browser), "MB");
      });
    }
  } finally {
    await site.close();
  }
  return rows;
}
