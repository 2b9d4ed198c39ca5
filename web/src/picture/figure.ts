// The picture as a file: light colours, and tall enough for the names where that is reasonable.
import type { Engine } from "../engine/client.js";
import { colorsOf } from "../state/theme.js";
import type { LoadedTree } from "../state/trees.js";
import { type Drawing, paint, svgOf } from "./drawing.js";
import type { Look } from "./look.js";
import { fitOf, requestFor } from "./plan.js";
import type { Rows } from "./rows.js";
import { Scene } from "./scene.js";

const font = 12;
const width = 960;
const mostNames = 250;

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
  const height = look.layout === "radial" ? width + 30 : Math.ceil(tall) + 80;
  const sheet = { look, width, height, font, hasLengths: loaded.summary.usableLengths };
  const view = await engine.call("mapView", loaded.tree, requestFor(sheet, rows));
  return new Scene(view, sheet, rows, fitOf(view, sheet)).drawing;
}

export function figureSvg(drawing: Drawing): string {
  return svgOf(drawing, colorsOf("light"));
}

export function figurePng(drawing: Drawing): Promise<Blob> {
  const canvas = document.createElement("canvas");
  paint(canvas, drawing, 2.5, colorsOf("light"));
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The picture is too large.")))),
  );
}
