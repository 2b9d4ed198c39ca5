// Strips of colour beside the tips, or around the circle.
import { clamp, type Easel } from "./easel.js";
import { type Shading, trackLetter } from "./look.js";
import { trackPitch, tracksOf, treeHeight } from "./plan.js";
import { margin } from "./projection.js";

const otherClass = 254;
const trackWidth = trackPitch - 2;

/** For each colour, a line along the track wherever its cells lie. */
function runsOf(
  easel: Easel,
  { classes, colors, other }: Shading,
  out: number,
): Map<string, string> {
  const { cellTips, firstRow, rowsPerCell } = easel.view;
  const colorAt = (cell: number): string | undefined => {
    const own = classes[cellTips[cell] as number] as number;
    return own === otherClass ? other : colors[own];
  };
  const shareAt = (cell: number): number =>
    clamp(easel.shareOfRow(firstRow + cell * rowsPerCell), 0, 1);
  const runs = new Map<string, string>();
  for (let start = 0, end = 1; start < cellTips.length; end++) {
    const color = colorAt(start);
    if (end < cellTips.length && colorAt(end) === color) continue;
    const [from, to] = [shareAt(start), shareAt(end)];
    if (color && to > from) runs.set(color, (runs.get(color) ?? "") + easel.across(out, from, to));
    start = end;
  }
  return runs;
}

export function drawTracks(easel: Easel): void {
  const { view, sheet, drawing } = easel;
  const tracks = tracksOf(view, sheet);
  for (const [place, track] of tracks.entries()) {
    const out = easel.trackEdge - (tracks.length - 1 - place) * trackPitch - trackWidth / 2;
    for (const [stroke, path] of runsOf(easel, track, out)) {
      drawing.shapes.push({ path, stroke, width: trackWidth, flush: true });
    }
    if (tracks.length === 1) continue;
    const isRadial = sheet.look.layout === "radial";
    const [x, y] = isRadial
      ? [sheet.width / 2, treeHeight(sheet) / 2 - out]
      : [margin + out, margin / 2];
    const style = { angle: 0, anchor: "middle", size: 10, color: "var(--muted)" } as const;
    drawing.labels.push({ ...style, text: trackLetter(place), x, y });
  }
}
