// The picture as a file: light colours, wide enough for whole names, and tall enough within reason.
import { InputError } from "#api";
import type { Engine } from "../engine/client.js";
import { colorsOf } from "../state/theme.js";
import type { LoadedTree } from "../state/trees.js";
import { type Drawing, paint, svgElement } from "./drawing.js";
import { drawLegend, footerHeight, footerWidth } from "./footer.js";
import { type Geometry, geometryOf } from "./geometry.js";
import type { Look } from "./look.js";
import { fitOf, namesAtSides, type Rooms, roomsWanted, type Sheet, trackPitch } from "./plan.js";
import type { Rows } from "./rows.js";
import { sceneOf } from "./scene.js";

const font = 12;
const usualWidth = 960;
const mostNames = 250;
const rowHeight = 15;
/** The least pixels from the root to the farthest tip. */
const treeReach = { rectangular: 560, radial: 280 };

/** Tall enough to name every tip in view, or else every marked one, if they are not too many. */
function heightFor(look: Look, tips: number): number {
  const marked =
    look.marks?.reduce((sum, { bare, tips }) => sum + (bare ? 0 : tips.length), 0) ?? 0;
  const names = tips <= mostNames ? tips : marked <= mostNames ? marked : 0;
  if (look.layout === "radial")
    return Math.max(usualWidth, (tips <= mostNames ? 6 : 9) * names) + 30;
  return Math.ceil(Math.max(tips <= mostNames ? 360 : usualWidth, rowHeight * names)) + 80;
}

/** A sheet on which no name is cut short, and the room that the names take from the tree. */
function widened(view: Geometry, sheet: Sheet): [Sheet, Rooms] {
  const { look, width, height } = sheet;
  const rooms = roomsWanted(view, sheet);
  if (namesAtSides(view, sheet)) {
    const side = Math.ceil(rooms.nameRoom);
    return [
      { ...sheet, width: width + 2 * side },
      { ...rooms, nameRoom: 0 },
    ];
  }
  const tracks = trackPitch * (look.tracks?.length ?? 0);
  const reach = treeReach[look.layout ?? "rectangular"] + tracks + rooms.nameRoom + rooms.cladeRoom;
  const isRadial = look.layout === "radial";
  const extra = Math.max(0, Math.ceil(isRadial ? 2 * reach : reach) - width);
  return [{ ...sheet, width: width + extra, height: height + (isRadial ? extra : 0) }, rooms];
}

export async function figureOf(
  engine: Engine,
  loaded: LoadedTree,
  look: Look,
  rows: Rows = { top: 0, bottom: loaded.summary.tips },
): Promise<Drawing> {
  const { legend = [] } = look;
  const height = heightFor(look, rows.bottom - rows.top);
  const width = look.layout === "radial" ? height - 30 : usualWidth;
  const first = { look, width, height, font, detail: 4 };
  const view = await geometryOf(engine, loaded, first, rows);
  const [sheet, rooms] = widened(view, first);
  const { drawing } = sceneOf(view, sheet, rows, fitOf(view, sheet, rooms));
  drawing.width = Math.max(drawing.width, footerWidth(legend, font));
  drawing.height += footerHeight(legend, drawing.width, font);
  drawLegend(drawing, legend, font);
  return drawing;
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
  // Safari refuses a canvas of more than 16 million pixels.
  const scale = Math.min(3, Math.sqrt(16e6 / (drawing.width * drawing.height)));
  paint(canvas, drawing, scale, printColors());
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) =>
      png
        ? resolve(png)
        : reject(new InputError("The picture is too large for a PNG. Save it as SVG.")),
    ),
  );
}
