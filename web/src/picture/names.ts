// The names of tips, and the dotted lines that lead to them.
import { shortened, textWidth } from "./drawing.js";
import { type Easel, isInView, type Spot } from "./easel.js";
import type { Mark } from "./look.js";
import { linePitch, namedTips, nameFont, namesAtSides, tracksOf, treeHeight } from "./plan.js";
import { coordinates, margin, type Point } from "./projection.js";
import { spread } from "./spread.js";

type Named = Spot & { name: string };

/** Each name in its tip's row, or as near to it as the others allow. Gives the leading lines. */
function writeInRows(easel: Easel, named: Named[]): string {
  const { view, sheet, trackEdge } = easel;
  const tipsOf = (isWanted: (mark?: Mark) => unknown): Set<number> =>
    new Set(
      view.marked.flatMap(({ tips }, at) => (isWanted(sheet.look.marks?.[at]) ? [...tips] : [])),
    );
  const marked = tipsOf((mark) => !mark?.bare);
  const faint = tipsOf((mark) => mark?.faint);
  const breadth = easel.projection.breadth(trackEdge);
  const size = Math.min(nameFont(sheet), breadth / (Math.max(1, named.length) * linePitch));
  const namesAll = view.whole.names !== undefined;
  const atTips = namesAll && sheet.look.layout !== "radial" && tracksOf(view, sheet).length === 0;
  const shares = named.map(({ share }) => share);
  const gap = Math.min((1.2 * size) / breadth, 1 / named.length);
  const places = namesAll ? shares : spread(shares, gap);
  const leaders = named.map((spot, place) => {
    const share = places[place] as number;
    const out = atTips ? spot.out + 10 : trackEdge + (namesAll ? 6 : 20);
    const isMarked = marked.has(spot.tip);
    const plain = marked.size === 0 ? "var(--ink)" : "var(--muted)";
    const color = isMarked ? "var(--ink)" : faint.has(spot.tip) ? "var(--line-strong)" : plain;
    const room = trackEdge + easel.fit.nameRoom - out;
    easel.write(spot.node, spot.name, out, share, room, {
      size,
      color,
      bold: isMarked && namesAll,
    });
    const bend = easel.at(trackEdge + 1, spot.share);
    return `M${easel.at(spot.out + 4, spot.share)}L${bend}L${easel.at(out - 4, share)}`;
  });
  return atTips ? "" : leaders.join("");
}

/** Level names down one side of a circle: `side` is 1 for the right and -1 for the left. */
function writeAtSide(easel: Easel, named: Named[], side: number): string {
  const { sheet, drawing, projection } = easel;
  const size = nameFont(sheet);
  const [middleX, middleY] = [sheet.width / 2, treeHeight(sheet) / 2];
  const rim = easel.trackEdge + easel.fit.cladeRoom + 3;
  const height = 2 * middleY - margin;
  const bends = named.map(({ out, share }) => projection.point(Math.max(rim, out + 4), share));
  const shares = bends.map(([, y]) => (y - margin / 2) / height);
  const places = spread(shares, Math.min((1.25 * size) / height, 1 / named.length));
  const leaders = named.map((spot, place) => {
    const bend = bends[place] as Point;
    const y = margin / 2 + (places[place] as number) * height;
    const rise = Math.max(0, Math.abs(y - middleY) - size / 2);
    const clear = Math.sqrt(Math.max(0, rim ** 2 - rise ** 2));
    const offset = Math.max(clear, Math.abs(bend[0] - middleX)) + 12;
    const text = shortened(spot.name, size, middleX - offset - 4);
    const x = middleX + side * offset;
    const anchor = side > 0 ? "start" : "end";
    drawing.labels.push({ text, x, y, angle: 0, anchor, size, color: "var(--ink)" });
    const start: Point = [x + side * textWidth(text, size), y];
    easel.targets.push({ node: spot.node, start, end: [x, y], pull: 0 });
    const tip = easel.at(spot.out + 4, spot.share);
    return `M${tip}L${coordinates(bend)}L${coordinates([x - 3 * side, y])}`;
  });
  return leaders.join("");
}

export function drawNames(easel: Easel): void {
  const { view, sheet } = easel;
  const named = namedTips(view, sheet)
    .map(({ tip, name }) => ({ ...(easel.tipSpots.get(tip) as Spot), name }))
    .filter(isInView);
  const onRight = named.filter(({ share }) => share < 0.5);
  const path = namesAtSides(view, sheet)
    ? writeAtSide(easel, onRight, 1) + writeAtSide(easel, named.slice(onRight.length).reverse(), -1)
    : writeInRows(easel, named);
  easel.drawing.shapes.unshift({ path, stroke: "var(--branch)", width: 0.8, dotted: true });
}
