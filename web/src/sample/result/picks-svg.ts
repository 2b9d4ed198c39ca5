// phylotree.js draws the picks' own tree, with one row for each pick. The table holds the names.
import type { Selection } from "d3-selection";
import { phylotree, type RenderOptions } from "phylotree";
import type { PickRows } from "../../engine/panels.js";
import { drawingOnly } from "./phylotree-options.js";

interface Datum {
  name: string;
  attribute: string;
  children?: Datum[];
}

type Group = Selection<SVGElement, unknown, null, undefined>;

/** It stretches to any box that is as high as the rows. */
export function picksSvg({ parents, lengths }: PickRows["skeleton"]): SVGSVGElement {
  const longest = Math.max(...lengths);
  const data = Array.from(
    lengths,
    (length): Datum => ({ name: "", attribute: String(longest > 0 ? length / longest : 1) }),
  );
  for (const [entry, datum] of data.entries()) {
    const parent = data[parents[entry] as number];
    if (parent) parent.children = [...(parent.children ?? []), datum];
  }
  const ends: { x: number; y: number }[] = [];
  const options = {
    width: 400,
    height: 20 * data.length,
    "left-right-spacing": "fit-to-size",
    "top-bottom-spacing": "fit-to-size",
    ...drawingOnly,
    "node-styler": (
      group: Group,
      laid: { data: Datum; screen_x: number; screen_y: number },
    ): void => {
      group.selectAll("*").remove();
      if (!laid.data.children) ends.push({ x: laid.screen_x, y: laid.screen_y });
    },
    "edge-styler": (path: Group): unknown => path.on("click", null).selectAll("title").remove(),
  };
  const root = Object.assign(data[0] as Datum, { name: "root" });
  const svg = new phylotree(root)
    .render(options as unknown as RenderOptions)
    .show() as SVGSVGElement;

  const ys = [...new Set(ends.map(({ y }) => y))];
  const [top, right] = [Math.min(...ys), Math.max(...ends.map(({ x }) => x))];
  const pitch = (Math.max(...ys) - top) / (ys.length - 1);
  const guides = document.createElementNS(svg.namespaceURI, "path");
  guides.setAttribute("d", ends.map(({ x, y }) => `M${x} ${y}H${1.05 * right}`).join(""));
  guides.setAttribute("class", "guides");
  svg.replaceChildren(guides, ...svg.querySelectorAll(".branch"));
  const box = [-0.03 * right, top - pitch / 2, 1.08 * right, pitch * ys.length];
  svg.setAttribute("viewBox", box.join(" "));
  svg.setAttribute("preserveAspectRatio", "none");
  return svg;
}
