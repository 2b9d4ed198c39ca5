// The picture as a file: light colours, wide enough for whole names, and tall enough within reason.
import type { Engine } from "../engine/client.js";
import { colorsOf } from "../state/theme.js";
import type { LoadedTree } from "../state/trees.js";
import { type Drawing, paint, svgElement } from "./drawing.js";
import type { Look } from "./look.js";
import { fitOf, requestFor, roomsWanted } from "./plan.js";
import type { Rows } from "./rows.js";
import { Scene } from "./scene.js";

const font = 12;
const width = 960;
const mostNames = 250;
/** The least pixels from the root to the farthest tip. */
const treeReach = { rectangular: 560, radial: 280 };

export async function figureOf(
  engine: Engine,
  loaded: LoadedTree,
  look: Look,
  rows: Rows = { top: 0, bottom: loaded.summary.tips },
): Promise<Drawing> {
  const marked =
    look.marks?.reduce((sum, mark) => sum + (mark.bare ? 0 : mark.tips.length), 0) ?? 0;
  const count = rows.bottom - rows.top;
  const tall =
    count <= mostNames
      ? Math.max(360, 15 * count)
      : Math.max(width, marked <= mostNames ? 15 * marked : 0);
  const isRadial = look.layout === "radial";
  const height = isRadial ? width + 30 : Math.ceil(tall) + 80;
  const sheet = { look, width, height, font, hasLengths: loaded.summary.usableLengths };
  const view = await engine.call("mapView", loaded.tree, requestFor(sheet, rows));
  const rooms = roomsWanted(view, sheet);
  const reach = Math.ceil(
    treeReach[look.layout ?? "rectangular"] + rooms.nameRoom + rooms.cladeRoom,
  );
  const extra = Math.max(0, (isRadial ? 2 * reach : reach) - width);
  const wide = { ...sheet, width: width + extra, height: height + (isRadial ? extra : 0) };
  return new Scene(view, wide, rows, { ...fitOf(view, wide), ...rooms }).drawing;
}

/** The light theme, with branches dark enough for print. */
export function printColors(): (color: string) => string {
  const light = colorsOf("light");
  return (color) => (color === "var(--branch)" ? "#6b7785" : light(color));
}

export function figureSvg(drawing: Drawing): string {
  return new XMLSerializer().serializeToString(svgElement(drawing, printColors()));
}

export function figurePng(drawing: Drawing): Promise<Blob> {
  const canvas = document.createElement("canvas");
  paint(canvas, drawing, 2.5, printColors());
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The picture is too large.")))),
  );
}
