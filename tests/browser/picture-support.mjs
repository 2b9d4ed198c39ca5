// Working the picture as a user does, and reading what it shows.
import { scratchFile } from "../api/support.mjs";
import { choose, openSample, saved, settled } from "./sample-support.mjs";

/** A page with this tree and, if given, these lines as its table. */
export async function openWith(t, site, newick, lines, options) {
  const page = await openSample(t, site, "", options);
  await choose(page, "tree", scratchFile("tree.nwk", newick));
  if (lines) await choose(page, "metadata", scratchFile("table.csv", `${lines.join("\n")}\n`));
  return page;
}

async function openOptions(page) {
  const button = page.getByRole("button", { name: "Figure", exact: true });
  if ((await button.getAttribute("aria-expanded")) === "false") await button.click();
  return page.getByRole("region", { name: "Figure" });
}

export async function setFigure(page, label, value) {
  await (await openOptions(page)).getByLabel(label, { exact: true }).selectOption(value);
  await settled(page);
}

export async function addTracks(page, ...names) {
  const options = await openOptions(page);
  for (const name of names) await options.getByRole("checkbox", { name, exact: true }).check();
  await settled(page);
}

export async function colourBy(page, source) {
  await page.getByLabel("Colour by").selectOption(source);
  await settled(page);
}

export async function find(page, text) {
  await page.getByRole("combobox", { name: "Find" }).fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

export const legendOf = (page) =>
  page.locator(".picture-legend :is(span, strong)").allTextContents();

export const selectionOf = (page) => page.getByRole("region", { name: "Selection" });

/** The saved SVG as the browser lays it out: its size, and its texts and paths with their boxes. */
export async function savedFigure(page) {
  return page.evaluate(
    (source) => {
      const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
      document.body.append(svg);
      const sheet = svg.getBoundingClientRect();
      const partsOf = (name) =>
        [...svg.querySelectorAll(name)].map((part) => {
          const { left, top, width, height } = part.getBoundingClientRect();
          const attributes = Object.fromEntries(
            [...part.attributes].map((one) => [one.name, one.value]),
          );
          return {
            ...attributes,
            text: part.textContent,
            left: left - sheet.left,
            top: top - sheet.top,
            width,
            height,
          };
        });
      const figure = {
        width: sheet.width,
        height: sheet.height,
        texts: partsOf("text"),
        paths: partsOf("path"),
      };
      svg.remove();
      return figure;
    },
    String(await saved(page, "picture.svg")),
  );
}

/** The colour of the square before a legend's entry. */
export function colourOf({ texts, paths }, label) {
  const { left, top, height } = texts.findLast(({ text }) => text === label);
  const isBefore = (path) =>
    Math.abs(path.left + 13 - left) < 4 &&
    Math.abs(path.top + path.height / 2 - top - height / 2) < 4;
  return paths.find(isBefore).fill;
}
