import { pointers, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "./projection.js";

/** Reports wheel, drag and pinch as a magnification and the move of one point. */
export function watchGestures(
  canvas: HTMLCanvasElement,
  isZoomed: () => boolean,
  onMove: (factor: number, from: Point, to: Point) => void,
): void {
  let before = zoomIdentity;
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .clickDistance(4)
    // On a whole tree one finger has nothing to move, so it scrolls the page.
    .filter((event) => (event.touches ? event.touches.length > 1 || isZoomed() : !event.button))
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      const [to] = sourceEvent ? pointers(sourceEvent, canvas) : [];
      if (to) onMove(transform.k / before.k, before.apply(transform.invert(to)), to);
      before = transform;
    })
    // Only the steps matter, so each gesture starts afresh and keeps its precision.
    .on("end", ({ sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (sourceEvent) setTimeout(() => select(canvas).call(behaviour.transform, zoomIdentity));
    });
  select(canvas).call(behaviour).on("dblclick.zoom", null);
}

/** For each key: the magnification, and the move as a share of the view. */
export const keyMoves: Record<string, [number, number]> = {
  "+": [2, 0],
  "=": [2, 0],
  "-": [0.5, 0],
  "0": [0, 0],
  ArrowUp: [1, 0.15],
  ArrowDown: [1, -0.15],
  PageUp: [1, 0.9],
  PageDown: [1, -0.9],
};
