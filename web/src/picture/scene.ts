// Puts a picture together, from the back to the front.
import type { Rows } from "#api";
import { branchTargets, drawMarks, drawWhole } from "./branches.js";
import { clamp, Easel, type Target } from "./easel.js";
import type { Geometry } from "./geometry.js";
import { drawLandmarks } from "./landmarks.js";
import { drawNames } from "./names.js";
import type { Fit, Sheet } from "./plan.js";
import type { Point } from "./projection.js";
import { drawScale } from "./scale.js";
import { drawTracks } from "./tracks.js";

export interface Scene extends Pick<Easel, "drawing" | "projection"> {
  /** Made when first asked for, since most frames are never pointed at. */
  targets(): Target[];
}

function drawHighlight(easel: Easel): void {
  const { reach, breadth } = easel.projection;
  for (const { top, bottom } of easel.sheet.look.highlight ?? []) {
    const [from, to] = [easel.shareOfRow(top), easel.shareOfRow(bottom)];
    const padding = Math.max(0, 3 / breadth(reach) - (to - from) / 2);
    const path = easel.band(0, reach, from - padding, to + padding);
    easel.drawing.shapes.push({ path, fill: "var(--accent)", opacity: 0.12 });
  }
}

const parts = [
  drawHighlight,
  drawScale,
  drawLandmarks,
  drawTracks,
  drawWhole,
  drawMarks,
  drawNames,
];

export function sceneOf(view: Geometry, sheet: Sheet, rows: Rows, fit: Fit): Scene {
  const easel = new Easel(view, sheet, rows, fit);
  for (const draw of parts) draw(easel);
  const { drawing, projection } = easel;
  let all: Target[] | undefined;
  const targets = (): Target[] => {
    all ??= [...easel.targets, ...branchTargets(easel)];
    return all;
  };
  return { drawing, projection, targets };
}

/** What the pointer is on or near, and its nearest point. */
export function targetAt(
  targets: Target[],
  [x, y]: Point,
): { node: number; at: Point } | undefined {
  let nearest: { node: number; at: Point } | undefined;
  let least = 9;
  for (const { node, start, end, pull } of targets) {
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const along = clamp(
      ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy || 1),
      0,
      1,
    );
    const at: Point = [start[0] + along * dx, start[1] + along * dy];
    const distance = Math.hypot(at[0] - x, at[1] - y) - pull;
    if (distance < least) [nearest, least] = [{ node, at }, distance];
  }
  return nearest;
}
