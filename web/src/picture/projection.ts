// Lays a tree's two directions on the page: `out` is pixels from the root, and `share` runs from
// 0 to 1 across the rows in view. Shapes are SVG path data, which a canvas draws too.
import type { Size } from "../ui/use-size.js";
import type { Look } from "./look.js";

export type Point = [number, number];

export interface TextPlace {
  x: number;
  y: number;
  /** In degrees. */
  angle: number;
  anchor: "start" | "middle" | "end";
}

export interface Projection {
  /** The greatest `out` that all rows have room for. */
  reach: number;
  /** The greatest `out` in one row. Towards a corner, a radial tree has more room. */
  reachAt(share: number): number;
  /** The pixels across all rows, this far out. */
  breadth(out: number): number;
  point(out: number, share: number): Point;
  /** Path data that continues from `from` to `to`, across rows. */
  across(out: number, from: number, to: number): string;
  text(out: number, share: number): TextPlace;
  shareAt(point: Point): number;
}

export const margin = 14;

const writtenTenths = new Map<number, string>();

/** A frame writes the same few thousand numbers many times. Keeping them saves a tenth of its time. */
function written(pixels: number): string {
  const tenths = Math.round(pixels * 10) | 0;
  let text = writtenTenths.get(tenths);
  if (text === undefined) {
    text = String(tenths / 10);
    writtenTenths.set(tenths, text);
  }
  return text;
}

export function coordinates([x, y]: Point): string {
  return `${written(x)} ${written(y)}`;
}

function rectangular({ width, height }: Size): Projection {
  const breadth = height - 2 * margin;
  const point = (out: number, share: number): Point => [margin + out, margin + share * breadth];
  return {
    reach: width - 2 * margin,
    reachAt: (): number => width - 2 * margin,
    breadth: (): number => breadth,
    point,
    across: (out, _from, to): string => `L${coordinates(point(out, to))}`,
    text: (out, share): TextPlace => {
      const [x, y] = point(out, share);
      return { x, y, angle: 0, anchor: "start" };
    },
    shareAt: ([, y]): number => (y - margin) / breadth,
  };
}

function radial({ width, height }: Size, gap: number): Projection {
  const turn = 2 * Math.PI;
  const sweep = (1 - gap) * turn;
  const start = -turn / 4 + (turn - sweep) / 2;
  const point = (out: number, share: number): Point => [
    width / 2 + out * Math.cos(start + share * sweep),
    height / 2 + out * Math.sin(start + share * sweep),
  ];
  return {
    reach: Math.min(width, height) / 2 - margin / 2,
    reachAt: (share): number => {
      const angle = start + share * sweep;
      const toEdge = Math.min(
        width / Math.abs(Math.cos(angle)),
        height / Math.abs(Math.sin(angle)),
      );
      return toEdge / 2 - margin / 2;
    },
    breadth: (out): number => out * sweep,
    point,
    across: (out, from, to): string => {
      if (Math.abs(to - from) * sweep * out < 3) return `L${coordinates(point(out, to))}`;
      const flags = `${Number(Math.abs(to - from) * sweep > Math.PI)} ${Number(to > from)}`;
      return `A${coordinates([out, out])} 0 ${flags} ${coordinates(point(out, to))}`;
    },
    text: (out, share): TextPlace => {
      const [x, y] = point(out, share);
      const angle = ((start + share * sweep) * 360) / turn;
      return share > 0.5
        ? { x, y, angle: angle - 180, anchor: "end" }
        : { x, y, angle, anchor: "start" };
    },
    shareAt: ([x, y]): number =>
      ((Math.atan2(y - height / 2, x - width / 2) - start + turn) % turn) / sweep,
  };
}

export function projectionOf({ layout, dating }: Look, size: Size): Projection {
  // The gap at a circle's top shows where the rows start and end, and holds the time axis.
  return layout === "radial" ? radial(size, dating ? 0.07 : 0.03) : rectangular(size);
}
