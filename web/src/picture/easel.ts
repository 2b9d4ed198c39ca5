// What every part of a picture draws with: where things lie, and the lists that they add to.
import type { MapLayer, Rows } from "#api";
import { type Drawing, type Label, shortened } from "./drawing.js";
import type { Geometry } from "./geometry.js";
import { edgesOf, type Fit, projectionFor, type Sheet } from "./plan.js";
import { coordinates, type Point, type Projection } from "./projection.js";

/** A node on the page: `out` and `share` as the projection has them. */
export interface Spot {
  node: number;
  tip: number;
  out: number;
  share: number;
  entry: number;
}

/** Something to point at, from `start` to `end`. `pull` is how many pixels nearer it counts. */
export interface Target {
  node: number;
  start: Point;
  end: Point;
  pull: number;
}

export type TextStyle = Pick<Label, "size" | "color" | "bold">;

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const isInView = ({ share }: { share: number }): boolean => share >= 0 && share <= 1;

/** `view` may have been made for other rows than these: it is stretched until a new one comes. */
export class Easel {
  readonly drawing: Drawing;
  readonly targets: Target[] = [];
  readonly projection: Projection;
  /** How far out the branches, then the tracks, reach. */
  readonly treeEdge: number;
  readonly trackEdge: number;
  /** The pixels for one row. */
  readonly pitch: number;
  /** The tips that have been drawn. */
  readonly tipSpots = new Map<number, Spot>();

  constructor(
    readonly view: Geometry,
    readonly sheet: Sheet,
    readonly rows: Rows,
    readonly fit: Fit,
  ) {
    this.drawing = { width: sheet.width, height: sheet.height, shapes: [], labels: [] };
    this.projection = projectionFor(sheet);
    [this.treeEdge, this.trackEdge] = edgesOf(view, sheet, fit);
    this.pitch = this.projection.breadth(this.treeEdge) / (rows.bottom - rows.top);
  }

  shareOfRow(row: number): number {
    return (row - this.rows.top) / (this.rows.bottom - this.rows.top);
  }

  shareOf(y: number | undefined): number {
    return this.shareOfRow(this.view.top + (y as number) * (this.view.bottom - this.view.top));
  }

  /** `x` is a distance from the root. */
  outOf(x: number): number {
    return ((x - this.fit.left) / (this.fit.right - this.fit.left)) * this.treeEdge;
  }

  spotsOf(layer: MapLayer): Spot[] {
    // While the scale is still easing, the rows of a rectangle must not run into their names.
    const limit = this.sheet.look.layout === "radial" ? this.sheet.width : this.treeEdge;
    return Array.from(layer.nodes, (node, entry) => ({
      node,
      entry,
      tip: layer.tips[entry] as number,
      out: Math.min(limit, this.outOf(layer.x[entry] as number)),
      share: this.shareOf(layer.y[entry]),
    }));
  }

  at(out: number, share: number): string {
    return coordinates(this.projection.point(out, share));
  }

  /** A line across rows. */
  across(out: number, from: number, to: number): string {
    return `M${this.at(out, from)}${this.projection.across(out, from, to)}`;
  }

  band(inner: number, outer: number, from: number, to: number): string {
    const [start, end] = [clamp(from, 0, 1), clamp(to, 0, 1)];
    const back = this.projection.across(inner, end, start);
    return `${this.across(outer, start, end)}L${this.at(inner, end)}${back}z`;
  }

  /** Writes outwards along a row. */
  write(
    node: number,
    text: string,
    out: number,
    share: number,
    room: number,
    style: TextStyle,
  ): void {
    const { point, text: placeOf } = this.projection;
    const short = shortened(text, style.size, room, style.bold);
    this.drawing.labels.push({ ...placeOf(out, share), ...style, text: short });
    this.targets.push({ node, start: point(out + room, share), end: point(out, share), pull: 0 });
  }
}
