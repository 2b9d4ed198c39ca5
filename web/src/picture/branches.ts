// The tree itself, and the marked tips with their paths.
import type { MapLayer } from "#api";
import { glyphShape } from "./drawing.js";
import { clamp, type Easel, isInView, type Spot, type Target } from "./easel.js";
import { tracksOf } from "./plan.js";
import type { Point } from "./projection.js";

/** Where a node's own branch starts, and the shares between which its bar joins its children. */
function extentOf(
  easel: Easel,
  layer: MapLayer,
  spots: Spot[],
  { entry }: Spot,
): Record<"start" | "from" | "to", number> {
  return {
    start: Math.max(0, spots[layer.parents[entry] as number]?.out ?? 0),
    from: clamp(easel.shareOf(layer.barTops[entry]), 0, 1),
    to: clamp(easel.shareOf(layer.barBottoms[entry]), 0, 1),
  };
}

function trace(
  easel: Easel,
  layer: MapLayer,
  spots: Spot[],
  spot: Spot,
): [branch: string, bar: string] {
  const { out, share } = spot;
  if (out < 0) return ["", ""];
  const { start, from, to } = extentOf(easel, layer, spots, spot);
  return [
    isInView(spot) ? `M${easel.at(start, share)}L${easel.at(out, share)}` : "",
    from === to ? "" : easel.across(out, from, to),
  ];
}

/** A branch stands for the clade that it leads to, and a bar for the clade that it opens. */
export function branchTargets(easel: Easel): Target[] {
  const { view, sheet } = easel;
  const { point } = easel.projection;
  const targets: Target[] = [];
  for (const layer of [
    view.whole,
    ...view.marked.filter((_, at) => !sheet.look.marks?.[at]?.bare),
  ]) {
    const spots = easel.spotsOf(layer);
    for (const spot of spots.filter(({ out }) => out >= 0)) {
      const { node, out, share } = spot;
      const { start, from, to } = extentOf(easel, layer, spots, spot);
      // An arc is pointed at as a few straight pieces.
      const pieces = Math.ceil((to - from) * (sheet.look.layout === "radial" ? 48 : 1));
      const along = (piece: number): Point => point(out, from + ((to - from) * piece) / pieces);
      for (let piece = 0; piece < pieces; piece++) {
        targets.push({ node, start: along(piece), end: along(piece + 1), pull: -1 });
      }
      if (!isInView(spot)) continue;
      const end = point(out, share);
      const head = layer.heads[spot.entry] as number;
      targets.push(
        { node: head, start: point(start, share), end, pull: 0 },
        { node, start: end, end, pull: 1 },
      );
    }
  }
  return targets;
}

export function drawWhole(easel: Easel): void {
  const { view, sheet, pitch, drawing } = easel;
  const { whole, nodeClasses } = view;
  const colorOf = (node: number | undefined): string | undefined =>
    nodeClasses && sheet.look.shading?.colors[nodeClasses[node as number] as number];
  const spots = easel.spotsOf(whole);
  const paths = new Map<string | undefined, string>([[undefined, ""]]);
  const add = (color: string | undefined, path: string): unknown =>
    paths.set(color, (paths.get(color) ?? "") + path);
  // Where one tip stands for several, a named pick's own branches may be missing from the whole.
  const isThinned = nodeClasses !== undefined && view.rowsPerCell > 1;
  const picked = view.marked.filter(
    ({ names }, at) => isThinned && names && !sheet.look.marks?.[at]?.bare,
  );
  for (const layer of [whole, ...picked]) {
    const own = layer === whole ? spots : easel.spotsOf(layer);
    for (const spot of own) {
      const [branch, bar] = trace(easel, layer, own, spot);
      add(colorOf(layer.heads[spot.entry]), branch);
      add(colorOf(spot.node), bar);
      if (spot.tip >= 0) easel.tipSpots.set(spot.tip, spot);
    }
  }
  const width = pitch > 24 ? 1.6 : pitch > 2.5 ? 1 : 0.6;
  for (const [color, path] of paths) {
    const stroke = color ?? "var(--branch)";
    drawing.shapes.push({ path, stroke, width: color ? width + 0.4 : width });
  }
  if (tracksOf(view, sheet).length > 0) return;
  for (const spot of spots) {
    const color = spot.tip >= 0 && isInView(spot) && colorOf(spot.node);
    const point = easel.projection.point(spot.out, spot.share);
    if (color) drawing.shapes.push(glyphShape("square", [point], Math.min(5, pitch / 2.6), color));
  }
}

export function drawMarks(easel: Easel): void {
  const { view, sheet, pitch, drawing, projection } = easel;
  const { marks = [], shading } = sheet.look;
  const glyphs = view.marked.flatMap((layer, place) => {
    const mark = marks[place];
    if (!mark) return [];
    const spots = easel.spotsOf(layer);
    const tips = spots.filter((spot) => spot.tip >= 0 && isInView(spot));
    // Many bare marks are often one clade, and then lie as close as their rows.
    const isCrowd = mark.bare && tips.length > 20;
    const room = isCrowd ? pitch : projection.breadth(easel.treeEdge) / Math.max(1, tips.length);
    // Over a shading, paths would hide the colours.
    if (!mark.bare && !shading) {
      const path = spots.map((spot) => trace(easel, layer, spots, spot).join("")).join("");
      const width = pitch > 24 ? 2.4 : room > 8 ? 1.6 : room > 3 ? 1 : 0.7;
      drawing.shapes.push({ path, stroke: mark.color, width, opacity: room > 3 ? 0.9 : 0.6 });
    }
    const points = tips.map((spot) => {
      const point = projection.point(spot.out, spot.share);
      easel.tipSpots.set(spot.tip, spot);
      easel.targets.push({ node: spot.node, start: point, end: point, pull: mark.bare ? 2 : 4 });
      return point;
    });
    const radius = clamp(room / 2, 1.3, pitch > 24 ? 5 : 3.5);
    const ringed =
      (mark.glyph === "ring" || mark.glyph === "frame") && room > 3 ? radius + 2 : radius;
    return [glyphShape(mark.glyph ?? "dot", points, ringed, mark.color)];
  });
  drawing.shapes.push(...glyphs);
}
