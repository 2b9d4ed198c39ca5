// The names of large clades, along the picture's edge.
import type { Place } from "#api";
import { shortened, textWidth } from "./drawing.js";
import { clamp, type Easel } from "./easel.js";
import { nameFont, namesAtSides, withoutSupport } from "./plan.js";

/** A named clade, and the shares at which its rows start and end. */
interface Arc {
  place: Place;
  from: number;
  to: number;
}

/** The largest clades first. A name that would run into another is left out. */
function writeAlongArcs(easel: Easel, clades: Arc[], out: number, size: number): void {
  const { breadth, point, text } = easel.projection;
  const taken: [from: number, to: number][] = [];
  for (const { place, from, to } of clades.toSorted((a, b) => b.place.tips - a.place.tips)) {
    const name = shortened(withoutSupport(place.name), size, 0.8 * out);
    const share = (from + to) / 2;
    const half = (textWidth(name, size) / 2 + 3) / breadth(out);
    if (taken.some(([start, end]) => start < share + half && share - half < end)) continue;
    taken.push([share - half, share + half]);
    const { x, y, angle } = text(out, share);
    // Of the two ways along the arc, the one that is not upside down.
    const upright = angle > 0 ? angle - 90 : angle + 90;
    const style = { size, color: "var(--muted)", anchor: "middle" } as const;
    easel.drawing.labels.push({ text: name, x, y, angle: upright, ...style });
    const [start, end] = [point(out, share - half), point(out, share + half)];
    easel.targets.push({ node: place.node, start, end, pull: 0 });
  }
}

export function drawLandmarks(easel: Easel): void {
  const { view, sheet, projection } = easel;
  const { cladeRoom } = easel.fit;
  if (cladeRoom < 18) return;
  const inner = 3 + (namesAtSides(view, sheet) ? easel.trackEdge : projection.reach - cladeRoom);
  const breadth = projection.breadth(inner);
  const size = nameFont(sheet) * 0.95;
  const clades = view.landmarks
    .map((place) => ({
      place,
      from: clamp(easel.shareOfRow(place.firstTip), 0, 1) + 1 / breadth,
      to: clamp(easel.shareOfRow(place.firstTip + place.tips), 0, 1) - 1 / breadth,
    }))
    .filter(({ from, to }) => to > from);
  const path = clades.map(({ from, to }) => easel.band(inner, inner + 3, from, to)).join("");
  easel.drawing.shapes.push({ path, fill: "var(--line-strong)" });
  if (sheet.look.layout === "radial") {
    writeAlongArcs(easel, clades, inner + 5 + size / 2, size);
    return;
  }
  let last = -1;
  for (const { place, from, to } of clades) {
    const share = (from + to) / 2;
    if ((share - last) * breadth < size) continue;
    last = share;
    const style = { size, color: "var(--muted)" };
    easel.write(place.node, withoutSupport(place.name), inner + 8, share, cladeRoom - 8, style);
  }
}
