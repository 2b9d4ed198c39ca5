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
export const leastNameScale = 0.8;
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

export function fitOf(view: MapView, sheet: Sheet): Fit {
  const { reach } = projectionFor(sheet);
  const isRadial = sheet.look.layout === "radial";
  const isBold = view.whole.names !== undefined;
  const roomFor = (items: { name: string }[], padding: number, share: number): number =>
    Math.min(
      reach * share,
      Math.max(0, ...items.map(({ name }) => textWidth(name, nameFont(sheet), isBold) + padding)),
    );
  const named = namedTips(view, sheet);
  const nameRoom = roomFor(
    named,
    22,
    isRadial ? 0.52 : reach < 450 || view.landmarks.length === 0 ? 0.5 : 0.38,
  );
  const isCrowded = named.length > 0 && (isRadial || reach < 450);
  const cladeRoom = isCrowded
    ? 0
    : roomFor(
        view.landmarks.map(({ name }) => ({ name: withoutSupport(name) })),
        14,
        named.length > 0 ? 0.2 : 0.3,
      );
  const span = view.right - view.left || 1;
  return {
    left: view.left - span * (isRadial ? 0.04 : 0.015),
    right: view.left + span,
    nameRoom,
    cladeRoom,
  };
}
