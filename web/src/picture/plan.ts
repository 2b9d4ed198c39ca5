// Decides what fits: how much detail to ask for, which names to write, and the room they take.
import type { MapRequest, MapView } from "phylodpp";
import type { Size } from "../ui/use-size.js";
import { textWidth } from "./drawing.js";
import { footerFont, footerHeight } from "./footer.js";
import type { Look } from "./look.js";
import { type Projection, projectionOf } from "./projection.js";
import type { Rows } from "./rows.js";

/** The paper that a tree is drawn on. */
export interface Sheet extends Size {
  look: Look;
  /** The size of a name, in pixels. */
  font: number;
  hasLengths: boolean;
}

/** The measures that change by degrees as the view moves, so that the picture does not jump. */
export interface Fit {
  left: number;
  right: number;
  nameRoom: number;
  cladeRoom: number;
}

export interface NamedTip {
  tip: number;
  name: string;
}

/** Names may shrink to this share of the font to fit their rows. */
const leastNameScale = 0.8;
export const linePitch = 1.08;

/** GTDB writes a support value before a clade's name. */
export function withoutSupport(name: string): string {
  return name.replace(/^[\d.]+:(?=.)/, "");
}

/** A circle has less room for names. */
export function nameFont({ look, font }: Sheet): number {
  return look.layout === "radial" ? 0.85 * font : font;
}

export function projectionFor({ look, width, height, font }: Sheet): Projection {
  return projectionOf(look.layout, {
    width,
    height: Math.max(60, height - footerHeight(look.legend ?? [], width, footerFont(font))),
  });
}

export function requestFor(sheet: Sheet, rows: Rows): MapRequest {
  const projection = projectionFor(sheet);
  const breadth = Math.max(1, projection.breadth(projection.reach * 0.62));
  return {
    ...rows,
    lines: Math.ceil(1.4 * breadth),
    names: Math.floor(breadth / (sheet.font * leastNameScale * linePitch)),
    marked: sheet.look.marks?.map(({ tips }) => tips),
  };
}

/** Every tip in view if their names fit, else the marked ones if theirs do. In order of rows. */
export function namedTips(view: MapView, sheet: Sheet): NamedTip[] {
  const marks = sheet.look.marks ?? [];
  const layers = view.whole.names ? [view.whole] : view.marked.filter((_, at) => !marks[at]?.bare);
  const names = new Map<number, string>();
  for (const layer of layers) {
    if (!layer.names) return [];
    const tips = layer.tips.filter((tip) => tip >= 0);
    for (const [place, name] of layer.names.entries()) names.set(tips[place] as number, name);
  }
  if (names.size > (requestFor(sheet, view).names ?? 0)) return [];
  return [...names].map(([tip, name]) => ({ tip, name })).sort((a, b) => a.tip - b.tip);
}

/** The pixels that the names of tips and of clades would take if none were cut short. */
export function roomsWanted(view: MapView, sheet: Sheet): Pick<Fit, "nameRoom" | "cladeRoom"> {
  const font = nameFont(sheet);
  const widest = (names: string[], padding: number, isBold: boolean): number =>
    Math.max(0, ...names.map((name) => textWidth(name, font, isBold) + padding));
  const tips = namedTips(view, sheet).map(({ name }) => name);
  const clades = view.landmarks.map(({ name }) => withoutSupport(name));
  // Around a circle, a clade's name runs along its arc.
  const isAlong = sheet.look.layout === "radial" && clades.length > 0;
  return {
    nameRoom: widest(tips, 24, view.whole.names !== undefined),
    cladeRoom: isAlong ? 12 + font : widest(clades, 14, false),
  };
}

export function fitOf(view: MapView, sheet: Sheet): Fit {
  const { reach } = projectionFor(sheet);
  const isRadial = sheet.look.layout === "radial";
  const wanted = roomsWanted(view, sheet);
  const hasNames = wanted.nameRoom > 0;
  const isNarrow = !isRadial && reach < 450;
  const nameShare = isRadial || isNarrow || wanted.cladeRoom === 0 ? 0.5 : 0.38;
  const isCrowded = isNarrow || reach < 320;
  const cladeShare = !hasNames ? 0.3 : isCrowded ? 0 : 0.2;
  const nameRoom = Math.min(wanted.nameRoom, reach * nameShare);
  const cladeRoom = Math.min(wanted.cladeRoom, reach * cladeShare);
  const span = view.right - view.left || 1;
  return {
    left: view.left - span * (isRadial ? 0.04 : 0.015),
    right: view.left + span,
    nameRoom,
    cladeRoom,
  };
}
