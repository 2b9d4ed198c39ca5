// Decides what fits: how much detail to ask for, which names to write, and the room they take.
import type { MapRequest, MapView, Rows } from "#api";
import type { Size } from "../ui/use-size.js";
import { textWidth } from "./drawing.js";
import type { Look, Shading } from "./look.js";
import { margin, type Projection, projectionOf } from "./projection.js";

/** The paper that a tree is drawn on. */
export interface Sheet extends Size {
  look: Look;
  /** The size of a name, in pixels. */
  font: number;
  /** How many lines to draw to a pixel, where print can show more than a screen. Default: 1.4. */
  detail?: number;
}

/** The measures that change by degrees as the view moves, so that the picture does not jump. */
export interface Fit {
  left: number;
  right: number;
  nameRoom: number;
  cladeRoom: number;
}

export type Rooms = Pick<Fit, "nameRoom" | "cladeRoom">;

export interface NamedTip {
  tip: number;
  name: string;
  /** As in the view: 0 at its top and 1 at its bottom. */
  y: number;
}

/** Names may shrink to this share of the font to fit their rows. */
const leastNameScale = 0.8;
export const linePitch = 1.08;
/** The pixels for one track, with the gap before it. */
export const trackPitch = 14;
/** A narrower sheet has no room for names on both sides of a circle. */
const leastWidthForSides = 480;

/** GTDB writes a support value before a clade's name. */
export function withoutSupport(name: string): string {
  return name.replace(/^[\d.]+:(?=.)/, "");
}

/** A circle has less room for names. */
export function nameFont({ look, font }: Sheet): number {
  return look.layout === "radial" ? 0.9 * font : font;
}

/** Large names on a small tree need no large scale or legend. */
export function smallFont({ font }: Sheet): number {
  return Math.min(font, 13.5);
}

/** The height above the strip that holds the scale. A time axis takes a line more. */
export function treeHeight(sheet: Sheet): number {
  const lines = sheet.look.dating && sheet.look.layout !== "radial" ? 2.4 : 1.6;
  return Math.max(60, sheet.height - lines * smallFont(sheet) - margin / 2);
}

export function projectionFor(sheet: Sheet): Projection {
  return projectionOf(sheet.look, { width: sheet.width, height: treeHeight(sheet) });
}

export function requestFor(sheet: Sheet, { top, bottom }: Rows): MapRequest {
  const projection = projectionFor(sheet);
  const breadth = Math.max(1, projection.breadth(projection.reach * 0.62));
  return {
    top,
    bottom,
    lines: Math.ceil((sheet.detail ?? 1.4) * breadth),
    names: Math.floor(breadth / (sheet.font * leastNameScale * linePitch)),
    marked: sheet.look.marks?.map(({ tips }) => tips),
  };
}

/** Tips that are too close for a square each show their shading as a track. */
export function tracksOf(view: MapView, { look }: Sheet): Shading[] {
  if (look.tracks?.length) return look.tracks;
  return look.shading && !view.whole.names ? [look.shading] : [];
}

/** A few names around a circle are written level, left and right of it, where a card has room. */
export function namesAtSides(view: MapView, sheet: Sheet): boolean {
  return sheet.look.layout === "radial" && !view.whole.names;
}

/** Every tip in view if their names fit, else the marked ones if theirs do. In order of rows. */
export function namedTips(view: MapView, sheet: Sheet): NamedTip[] {
  const marks = sheet.look.marks ?? [];
  const layers = view.whole.names ? [view.whole] : view.marked.filter((_, at) => !marks[at]?.bare);
  const byTip = new Map<number, NamedTip>();
  for (const { names, tips, y } of layers) {
    if (!names) return [];
    const entries = [...tips.keys()].filter((entry) => tips[entry] !== -1);
    for (const [place, entry] of entries.entries()) {
      const tip = tips[entry] as number;
      byTip.set(tip, { tip, name: names[place] as string, y: y[entry] as number });
    }
  }
  const named = [...byTip.values()].sort((a, b) => a.y - b.y);
  if (named.length > (requestFor(sheet, view).names ?? 0)) return [];
  if (!namesAtSides(view, sheet)) return named;
  const onRight = named.filter(({ y }) => y < 0.5).length;
  const lines = Math.max(onRight, named.length - onRight);
  const fits = lines * nameFont(sheet) * linePitch <= treeHeight(sheet) - margin;
  return fits && sheet.width >= leastWidthForSides ? named : [];
}

/** The pixels that the names of tips and of clades would take if none were cut short. */
export function roomsWanted(view: MapView, sheet: Sheet): Rooms {
  const font = nameFont(sheet);
  const widest = (names: string[], padding: number, isBold: boolean): number =>
    Math.max(0, ...names.map((name) => textWidth(name, font, isBold) + padding));
  const tips = namedTips(view, sheet).map(({ name }) => name);
  const clades = view.landmarks.map(({ name }) => withoutSupport(name));
  // Around a circle, a clade's name runs along its arc.
  const isAlong = sheet.look.layout === "radial" && clades.length > 0;
  return {
    nameRoom: widest(tips, 24, view.whole.names !== undefined),
    cladeRoom: isAlong ? 10 + font : widest(clades, 14, false),
  };
}

/** The largest circle that leaves each name its room. Those near its top or bottom need no room. */
function rimForNames(view: MapView, sheet: Sheet): number {
  const { point } = projectionFor(sheet);
  const rims = namedTips(view, sheet).map(({ name, y }) => {
    // A name may be moved a little towards the middle to clear its neighbours.
    const sideways = Math.min(1, Math.abs(point(1, y)[0] - sheet.width / 2) + 0.08);
    // One long name is cut short sooner than shrink the tree.
    const width = Math.min(textWidth(name, nameFont(sheet)), 11 * nameFont(sheet));
    return (sheet.width / 2 - width - 20) / sideways;
  });
  return Math.min(...rims);
}

function roomsGiven(view: MapView, sheet: Sheet): Rooms {
  const { reach } = projectionFor(sheet);
  const { nameRoom, cladeRoom } = roomsWanted(view, sheet);
  if (namesAtSides(view, sheet)) {
    const lacking = reach - rimForNames(view, sheet);
    return { nameRoom: Math.max(0, Math.min(lacking, 0.2 * reach)), cladeRoom };
  }
  const isRadial = sheet.look.layout === "radial";
  const free = reach - trackPitch * tracksOf(view, sheet).length;
  const isNarrow = !isRadial && free < 450;
  const nameShare = isRadial ? 0.42 : isNarrow || cladeRoom === 0 ? 0.5 : 0.38;
  const cladeShare = nameRoom === 0 ? 0.3 : isNarrow || reach < 200 ? 0 : 0.2;
  return {
    nameRoom: Math.min(nameRoom, free * nameShare),
    cladeRoom: Math.min(cladeRoom, free * cladeShare),
  };
}

/** How far out the branches reach, and then the tracks. */
export function edgesOf(view: MapView, sheet: Sheet, rooms: Rooms): [tree: number, tracks: number] {
  const outer = projectionFor(sheet).reach - rooms.nameRoom - rooms.cladeRoom;
  return [Math.max(10, outer - 5 - trackPitch * tracksOf(view, sheet).length), outer];
}

/**
 * A few long branches would shrink a circle to a speck. So its rim is where nearly all tips have
 * ended, and the longest run on past it, to scale, as far as the sheet goes.
 */
function rimOf(view: MapView, sheet: Sheet, { nameRoom, cladeRoom }: Rooms): number {
  const [treeEdge] = edgesOf(view, sheet, { nameRoom, cladeRoom });
  const { x, tips } = view.whole;
  const { reach, reachAt } = projectionFor(sheet);
  const ends = x.filter((_, entry) => tips[entry] !== -1).sort();
  let rim = ends[Math.floor(0.97 * ends.length)] as number;
  for (const layer of [view.whole, ...view.marked]) {
    for (const [entry, end] of layer.x.entries()) {
      if (end <= rim) continue;
      // A named tip must leave room for its name.
      const room = layer.names ? reach - nameRoom - 8 : reachAt(layer.y[entry] as number) - 8;
      rim = Math.max(rim, view.left + (end - view.left) * Math.min(1, treeEdge / room));
    }
  }
  return rim;
}

export function fitOf(view: MapView, sheet: Sheet, rooms = roomsGiven(view, sheet)): Fit {
  const right = namesAtSides(view, sheet) ? rimOf(view, sheet, rooms) : view.right;
  const span = right - view.left || 1;
  const stem = sheet.look.layout === "radial" ? 0.02 : 0.015;
  return { left: view.left - span * stem, right: view.left + span, ...rooms };
}
