// phylotree.js lays out the outline. It sees lengths alone; the names are added here, as text.
import { type Selection, select } from "d3-selection";
import { phylotree, type RenderOptions } from "phylotree";
import type { OutlineNode } from "#api";
import { shortened } from "../../picture/drawing.js";
import { withoutSupport } from "../../picture/plan.js";
import { formatCount } from "../../ui/format.js";
import { drawingOnly } from "./phylotree-options.js";

interface Datum {
  name: string;
  attribute: string;
  children?: Datum[];
  node: OutlineNode;
}

interface Laid {
  data: Datum;
  screen_x: number;
  screen_y: number;
}

type Group = Selection<SVGElement, unknown, null, undefined>;

function countsOf({ place, marked }: OutlineNode): string {
  return marked > 0
    ? `${formatCount(marked)} of ${formatCount(place.tips)}`
    : formatCount(place.tips);
}

/** Each row carries its node's position in `nodes` as `data-position`. */
export function outlineSvg(
  nodes: OutlineNode[],
  width: number,
  font: number,
  hasLengths: boolean,
): SVGSVGElement {
  const data = nodes.map((node): Datum => ({ name: "", attribute: "", node }));
  for (const datum of data) {
    const parent = data[datum.node.parent];
    if (parent) parent.children = [...(parent.children ?? []), datum];
  }
  const longest = Math.max(...nodes.slice(1).map(({ length }) => length)) || 1;
  for (const datum of data) {
    // A run of siblings has no length of its own, and must still stand clear of its bar.
    const length = datum.node.siblings > 1 ? longest / 20 : datum.node.length;
    datum.attribute = String(length);
  }
  const root = Object.assign(data[0] as Datum, { name: "root" });
  // Where a program has numbered every node, the numbers would bury the tips.
  const namesClades =
    !hasLengths ||
    data.some(({ children, node }) => children && node.parent >= 0 && node.place.name === "") ||
    data.length < 30;
  const hasOwnRow = ({ children, node }: Datum): boolean =>
    !children || (namesClades && node.place.name !== "");
  const height = (data.filter(hasOwnRow).length + 0.5) * font * 1.6;

  const styleNode = (group: Group, { data: datum, screen_x: x, screen_y: y }: Laid): void => {
    const { node, children } = datum;
    const { place, marked, folded, siblings } = node;
    const kind = children ? "open" : folded ? "folded" : "tip";
    const name = kind === "tip" ? place.name : withoutSupport(place.name);
    // A pick says more than a clade that has only a number.
    const standIn = namesClades && name ? undefined : node.hiddenTip;
    const words = standIn ?? (siblings > 1 ? `${formatCount(place.tips)} more` : name);
    group.selectAll("*").remove();
    group
      .attr("class", `outline-row ${kind}${marked ? " marked" : ""}`)
      .attr("data-position", data.indexOf(datum))
      .attr("data-y", y)
      .attr("role", "button")
      .attr("tabindex", -1)
      .attr("aria-expanded", kind === "tip" ? null : String(!folded));
    const state = kind === "tip" ? `${marked ? "" : "not "}picked` : `${countsOf(node)} tips`;
    group
      .append("title")
      .text(`${place.name || (siblings > 1 ? "Several clades" : "Clade")}, ${state}`);
    if (hasOwnRow(datum)) {
      group
        .append("rect")
        .attr("x", -6)
        .attr("y", -0.8 * font)
        .attr("width", Math.max(0, width - x))
        .attr("height", 1.6 * font)
        .attr("rx", 4);
    }
    if (folded) group.append("path").attr("d", "M0 0l11 -5v10z");
    else group.append("circle").attr("r", kind === "open" ? 2.5 : marked ? 3.5 : 0);
    if (!hasOwnRow(datum)) return;
    const isCounted = kind !== "tip" && (siblings === 1 || marked > 0);
    const isWorded = siblings === 1 || !marked || standIn !== undefined;
    const figures = standIn ? `+${formatCount(place.tips - 1)}` : countsOf(node);
    const counts = !isCounted ? "" : isWorded && words ? `(${figures})` : `${figures} tips`;
    const start = folded ? 15 : 8;
    const room = width - x - start - font * (2.2 + 0.6 * counts.length);
    const text = group.append("text").attr("x", start).attr("dy", "0.35em");
    if (isWorded) text.append("tspan").text(shortened(words, font, room, marked > 0 && !children));
    if (counts)
      text
        .append("tspan")
        .attr("class", "counts")
        .attr("dx", words ? 5 : 0)
        .text(counts);
  };

  const options = {
    width: Math.max(80, width * 0.56),
    height,
    "left-right-spacing": "fit-to-size",
    "top-bottom-spacing": "fit-to-size",
    "font-size": font,
    // This is also called with a bare datum, to ask for a label.
    "internal-names": (laid: Laid): boolean => "data" in laid && hasOwnRow(laid.data),
    ...drawingOnly,
    "node-styler": styleNode,
    "edge-styler": (path: Group, { target }: { target: Laid }): void => {
      path
        .on("click", null)
        .classed("marked", target.data.node.marked > 0)
        .selectAll("title")
        .remove();
    },
  };
  const svg = new phylotree(root)
    .render(options as unknown as RenderOptions)
    .show() as SVGSVGElement;
  select(svg).selectAll(".branch:not(.marked)").lower();
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height + font));
  return svg;
}
