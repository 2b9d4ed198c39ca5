// Turns the engine's geometry into a drawing.
import type { MapLayer, MapView, Place } from "phylodpp";
import { type Drawing, glyphShape, shortened, textWidth } from "./drawing.js";
import { drawFooter, footerFont } from "./footer.js";
import {
  type Fit,
  linePitch,
  namedTips,
  nameFont,
  projectionFor,
  type Sheet,
  withoutSupport,
} from "./plan.js";
import { coordinates, type Point, type Projection } from "./projection.js";
import type { Rows } from "./rows.js";
import { shadesOf } from "./shade.js";
import { spread } from "./spread.js";

/** A node on the page: `out` and `share` as the projection has them. */
interface Spot {
  node: number;
  tip: number;
  out: number;
  share: number;
  entry: number;
}

/** A named clade, and the shares at which its rows start and end. */
interface Arc {
  place: Place;
  from: number;
  to: number;
}

/** Something to point at, from `start` to `end`. `pull` is how many pixels nearer it counts. */
export interface Target {
  node: number;
  start: Point;
  end: Point;
  pull: number;
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));
const isInView = ({ share }: { share: number }): boolean => share >= 0 && share <= 1;

/** `view` may have been made for other rows than these: it is stretched until a new one comes. */
export class Scene {
  readonly drawing: Drawing;
  readonly targets: Target[] = [];
  readonly projection: Projection;
  /** How far out the branches, then the strip of colour, reach. */
  private readonly treeEdge: number;
  private readonly stripEdge: number;
  /** The pixels for one row. */
  private readonly pitch: number;
  private readonly tipSpots = new Map<number, Spot>();

  constructor(
    private readonly view: MapView,
    private readonly sheet: Sheet,
    private readonly rows: Rows,
    private readonly fit: Fit,
  ) {
    const { look, width, height, font, hasLengths } = sheet;
    this.drawing = { width, height, shapes: [], labels: [] };
    this.projection = projectionFor(sheet);
    this.stripEdge = this.projection.reach - fit.nameRoom - fit.cladeRoom;
    this.treeEdge = this.stripEdge - (look.shading && !view.whole.names ? 18 : 5);
    this.pitch = this.projection.breadth(this.treeEdge) / (rows.bottom - rows.top);

    this.drawHighlight();
    this.drawLandmarks();
    this.drawWhole();
    this.drawMarks();
    this.drawNames();
    const pixelsPerUnit = this.treeEdge / (fit.right - fit.left);
    drawFooter(this.drawing, look.legend ?? [], footerFont(font), { pixelsPerUnit, hasLengths });
  }

  private shareOfRow(row: number): number {
    return (row - this.rows.top) / (this.rows.bottom - this.rows.top);
  }

  private shareOf(y: number | undefined): number {
    return this.shareOfRow(this.view.top + (y as number) * (this.view.bottom - this.view.top));
  }

  private spotsOf(layer: MapLayer): Spot[] {
    const { left, right } = this.fit;
    return Array.from(layer.nodes, (node, entry) => ({
      node,
      entry,
      tip: layer.tips[entry] as number,
      out: Math.min(1, ((layer.x[entry] as number) - left) / (right - left)) * this.treeEdge,
      share: this.shareOf(layer.y[entry]),
    }));
  }

  private at(out: number, share: number): string {
    return coordinates(this.projection.point(out, share));
  }

  private band(inner: number, outer: number, from: number, to: number): string {
    const { across } = this.projection;
    const [start, end] = [clamp(from, 0, 1), clamp(to, 0, 1)];
    return `M${this.at(outer, start)}${across(outer, start, end)}L${this.at(inner, end)}${across(inner, end, start)}z`;
  }

  /** A node's own branch, and the bar that joins its children. */
  private branchPath(layer: MapLayer, spots: Spot[], spot: Spot): string {
    if (spot.out < 0) return "";
    const start = Math.max(0, spots[layer.parents[spot.entry] as number]?.out ?? 0);
    const branch = isInView(spot)
      ? `M${this.at(start, spot.share)}L${this.at(spot.out, spot.share)}`
      : "";
    const from = clamp(this.shareOf(layer.barTops[spot.entry]), 0, 1);
    const to = clamp(this.shareOf(layer.barBottoms[spot.entry]), 0, 1);
    if (from === to) return branch;
    return `${branch}M${this.at(spot.out, from)}${this.projection.across(spot.out, from, to)}`;
  }

  private aim(spot: Spot, pull: number): void {
    if (!isInView(spot) || spot.out < 0) return;
    const point = this.projection.point(spot.out, spot.share);
    this.targets.push({ node: spot.node, start: point, end: point, pull });
  }

  private write(
    node: number,
    text: string,
    place: { out: number; share: number; room: number },
    style: { size: number; color: string; bold?: boolean },
  ): void {
    const { out, share, room } = place;
    this.drawing.labels.push({
      ...this.projection.text(out, share),
      ...style,
      text: shortened(text, style.size, room, style.bold),
    });
    const { point } = this.projection;
    this.targets.push({ node, start: point(out, share), end: point(out + room, share), pull: 0 });
  }

  private drawHighlight(): void {
    const { highlight } = this.sheet.look;
    if (!highlight) return;
    const { reach } = this.projection;
    const from = this.shareOfRow(highlight.firstTip);
    const to = this.shareOfRow(highlight.firstTip + highlight.tips);
    const padding = Math.max(0, 3 / this.projection.breadth(reach) - (to - from) / 2);
    const path = this.band(0, reach, from - padding, to + padding);
    this.drawing.shapes.push({ path, fill: "var(--accent)", opacity: 0.12 });
  }

  private drawLandmarks(): void {
    const { reach } = this.projection;
    const { cladeRoom } = this.fit;
    if (cladeRoom < 20) return;
    const inner = reach - cladeRoom + 3;
    const breadth = this.projection.breadth(inner);
    const size = nameFont(this.sheet) * 0.95;
    const clades = this.view.landmarks
      .map((place) => ({
        place,
        from: clamp(this.shareOfRow(place.firstTip), 0, 1) + 1 / breadth,
        to: clamp(this.shareOfRow(place.firstTip + place.tips), 0, 1) - 1 / breadth,
      }))
      .filter(({ from, to }) => to > from);
    const path = clades.map(({ from, to }) => this.band(inner, inner + 3, from, to)).join("");
    this.drawing.shapes.push({ path, fill: "var(--line-strong)" });
    if (this.sheet.look.layout === "radial") {
      this.writeAlongArcs(clades, inner + 5 + size / 2, size);
      return;
    }
    let last = -1;
    for (const { place, from, to } of clades) {
      const share = (from + to) / 2;
      if ((share - last) * breadth < size) continue;
      last = share;
      const where = { out: inner + 8, share, room: cladeRoom - 8 };
      this.write(place.node, withoutSupport(place.name), where, { size, color: "var(--muted)" });
    }
  }

  /** The largest clades first. A name that would run into another is left out. */
  private writeAlongArcs(clades: Arc[], out: number, size: number): void {
    const { breadth, point, text } = this.projection;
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
      this.drawing.labels.push({ text: name, x, y, angle: upright, ...style });
      const [start, end] = [point(out, share - half), point(out, share + half)];
      this.targets.push({ node: place.node, start, end, pull: 0 });
    }
  }

  private drawWhole(): void {
    const { whole } = this.view;
    const { shading } = this.sheet.look;
    const spots = this.spotsOf(whole);
    const shades = shading ? shadesOf(whole, shading) : [];
    const byShade = new Map<string | undefined, Spot[]>([[undefined, []]]);
    for (const spot of spots) {
      const shade = shades[spot.entry];
      if (!byShade.get(shade)?.push(spot)) byShade.set(shade, [spot]);
      if (spot.tip >= 0) this.tipSpots.set(spot.tip, spot);
      this.aim(spot, 0);
    }
    const width = this.pitch > 24 ? 1.6 : this.pitch > 2.5 ? 1 : 0.6;
    const halfRow = 0.5 / Math.min(this.tipSpots.size, this.rows.bottom - this.rows.top);
    for (const [shade, group] of byShade) {
      const path = group.map((spot) => this.branchPath(whole, spots, spot)).join("");
      this.drawing.shapes.push({
        path,
        stroke: shade ?? "var(--branch)",
        width: shade && this.pitch > 2.5 ? width + 0.4 : width,
      });
      if (!shade) continue;
      const tips = group.filter((spot) => spot.tip >= 0 && isInView(spot));
      if (whole.names) {
        const points = tips.map(({ out, share }) => this.projection.point(out, share));
        this.drawing.shapes.push(glyphShape("square", points, Math.min(5, this.pitch / 3), shade));
      } else {
        const cell = ({ share }: Spot): string =>
          this.band(this.stripEdge - 11, this.stripEdge, share - halfRow, share + halfRow);
        this.drawing.shapes.push({ path: tips.map(cell).join(""), fill: shade });
      }
    }
  }

  private drawMarks(): void {
    const { marks = [], shading } = this.sheet.look;
    const glyphs = this.view.marked.flatMap((layer, place) => {
      const mark = marks[place];
      if (!mark) return [];
      const spots = this.spotsOf(layer);
      const tips = spots.filter((spot) => spot.tip >= 0 && isInView(spot));
      const room = this.projection.breadth(this.treeEdge) / Math.max(1, tips.length);
      // Over a shading, paths would hide the colours.
      if (!mark.bare && !shading) {
        const path = spots.map((spot) => this.branchPath(layer, spots, spot)).join("");
        const width = this.pitch > 24 ? 2.4 : room > 8 ? 1.6 : room > 3 ? 1 : 0.7;
        const opacity = room > 3 ? 0.9 : 0.6;
        this.drawing.shapes.push({ path, stroke: mark.color, width, opacity });
      }
      for (const spot of tips) {
        this.tipSpots.set(spot.tip, spot);
        this.aim(spot, 4);
      }
      const radius =
        clamp(room / 2, 1.3, this.pitch > 24 ? 5 : 3.5) + (mark.glyph === "ring" ? 2 : 0);
      const points = tips.map(({ out, share }) => this.projection.point(out, share));
      return [glyphShape(mark.glyph ?? "dot", points, radius, mark.color)];
    });
    this.drawing.shapes.push(...glyphs);
  }

  private drawNames(): void {
    const { look } = this.sheet;
    const font = nameFont(this.sheet);
    const marked = new Set(
      this.view.marked.flatMap((layer, at) => (look.marks?.[at]?.bare ? [] : [...layer.tips])),
    );
    const named = namedTips(this.view, this.sheet)
      .map(({ tip, name }) => ({ ...(this.tipSpots.get(tip) as Spot), name }))
      .filter(isInView);
    const breadth = this.projection.breadth(this.stripEdge);
    const size = Math.min(font, breadth / (Math.max(1, named.length) * linePitch));
    const namesAll = this.view.whole.names !== undefined;
    const atTips = namesAll && look.layout !== "radial";
    const shares = named.map(({ share }) => share);
    const gap = Math.min((1.2 * size) / breadth, 1 / named.length);
    const places = namesAll ? shares : spread(shares, gap);
    const nameEdge = this.stripEdge + this.fit.nameRoom;
    let leaders = "";
    for (const [place, spot] of named.entries()) {
      const share = places[place] as number;
      const out = atTips ? spot.out + 10 : this.stripEdge + (namesAll ? 6 : 20);
      if (!atTips) {
        leaders += `M${this.at(spot.out + 4, spot.share)}L${this.at(this.stripEdge + 1, spot.share)}L${this.at(out - 4, share)}`;
      }
      const isMarked = marked.has(spot.tip);
      const color = isMarked || marked.size === 0 ? "var(--ink)" : "var(--muted)";
      const style = { size, color, bold: isMarked && namesAll };
      this.write(spot.node, spot.name, { out, share, room: nameEdge - out }, style);
    }
    this.drawing.shapes.unshift({
      path: leaders,
      stroke: "var(--branch)",
      width: 0.8,
      dotted: true,
    });
  }
}

/** What the pointer is on or near. */
export function targetAt(targets: Target[], [x, y]: Point): Target | undefined {
  let nearest: Target | undefined;
  let least = 9;
  for (const target of targets) {
    const [[x0, y0], [x1, y1]] = [target.start, target.end];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    const distance = Math.hypot(x0 + along * dx - x, y0 + along * dy - y) - target.pull;
    if (distance < least) [nearest, least] = [target, distance];
  }
  return nearest;
}
