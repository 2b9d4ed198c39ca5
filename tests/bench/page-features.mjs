// Each feature of the page, from the action until nothing is busy. The clock runs outside the page,
// so every time includes a tenth of a second or so of driving it.
import {
  answered,
  choose,
  sampleWith,
  saved,
  settled,
  unfold,
} from "../browser/sample-support.mjs";
import { startSite } from "../browser/support.mjs";
import { printRow, rounded, timeCall, treeFile } from "./measure.mjs";

const sizes = [100, 1e4, 1e6];
const methods = [
  "spread",
  "exact",
  "chain",
  "proportional",
  "uniform",
  "max-det",
  "max-pd",
  "balanced",
  "medoids",
];
const files = ["picks.nwk", "coloured.figtree.nex", "nearest.tsv", "settings.phylodpp.json"];

const clicking = (role, name, sign) => async (page) => {
  await page.getByRole(role, { name, exact: true }).click();
  if (sign) await page.locator(sign).first().waitFor();
  await settled(page);
};

// In the order of one visit.
const actions = {
  open: (page, tips) => choose(page, "tree", treeFile("yule", tips)),
  ...Object.fromEntries(
    methods.toReversed().map((method) => [method, (page) => sampleWith(page, { method })]),
  ),
  "20 draws": (page) => sampleWith(page, { draws: 20 }),
  ...Object.fromEntries(files.map((file) => [`save ${file}`, (page) => saved(page, file)])),
  "save all as a zip": (page) => saved(page, "Download all"),
  "colour by chance": async (page) => {
    await page.getByLabel("Colour by").selectOption("chance");
    await settled(page);
  },
  radial: clicking("radio", "Radial"),
  "Outline tab": clicking("radio", "Outline"),
  "Compare tab": clicking("radio", "Compare"),
  "Chain tab": clicking("radio", "Chain"),
  "Curve tab": clicking("radio", "Curve"),
  "Kernels view": clicking("link", "Kernels", ".findings .chart svg"),
};

async function visit(site, tips) {
  const page = await site.open();
  page.setDefaultTimeout(120_000);
  await settled(page);
  await unfold(page, "Method and seed");
  await page.getByLabel("Tips to pick").fill(String(Math.min(tips / 10, 1000)));
  treeFile("yule", tips);
  const times = [];
  for (const act of Object.values(actions)) {
    times.push(await timeCall(() => act(page, tips), { runs: 1 }));
  }
  await page.close();
  return times;
}

export async function benchPageFeatures() {
  const site = await startSite();
  try {
    const columns = [];
    for (const tips of sizes) columns.push(await visit(site, tips));
    printRow("one run each, in ms, on yule", sizes.map(rounded));
    for (const [row, name] of Object.keys(actions).entries()) {
      printRow(
        name,
        columns.map((times) => rounded(times[row])),
      );
    }
    for (let step = 1; step <= 6; step++) {
      const page = await site.open();
      await settled(page);
      const open = async () => {
        await page.goto(`${site.url}#learn?step=${step}`);
        await answered(page);
      };
      printRow(`Learn, step ${step}`, [rounded(await timeCall(open, { runs: 1 }))]);
      await page.close();
    }
  } finally {
    await site.close();
  }
}
