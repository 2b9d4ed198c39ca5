// Asks the engine what to draw.
import type { MapView, Rows } from "#api";
import type { Engine } from "../engine/client.js";
import type { LoadedTree } from "../state/trees.js";
import { arrangementOf, type Shading } from "./look.js";
import { requestFor, type Sheet } from "./plan.js";

export interface Geometry extends MapView {
  /** The shading's class for each node of the shown tree. */
  nodeClasses?: Uint8Array;
}

// They take a pass over the tree, so they are not asked for again at every frame.
const knownClasses = new WeakMap<Shading, { key: string; classes: Uint8Array }>();

export async function geometryOf(
  engine: Engine,
  { tree, summary }: LoadedTree,
  sheet: Sheet,
  rows: Rows,
): Promise<Geometry> {
  const { shading, labels } = sheet.look;
  const arrangement = arrangementOf(sheet.look);
  const request = { ...requestFor(sheet, rows), arrangement, ...labels };
  const view = await engine.call("labelledView", tree, request);
  if (shading?.classes.length !== summary.tips) return view;
  const key = JSON.stringify([tree.id, arrangement]);
  let known = knownClasses.get(shading);
  if (known?.key !== key) {
    const { classes, ordered, colors } = shading;
    const coloured = classes.map((own) => (own < colors.length ? own : 255));
    known = {
      key,
      classes: await engine.call("cladeClasses", tree, coloured, ordered, arrangement),
    };
    knownClasses.set(shading, known);
  }
  return { ...view, nodeClasses: known.classes };
}
