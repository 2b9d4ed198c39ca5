import { type Signal, useSignal } from "@preact/signals";
import type { Place } from "phylodpp";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client.js";
import { messageOf } from "../engine/task.js";
import { useAnswer } from "../engine/use-answer.js";
import { resolveColor } from "../state/theme.js";
import type { LoadedTree } from "../state/trees.js";
import { Button } from "../ui/buttons.js";
import { counted } from "../ui/format.js";
import { Message } from "../ui/messages.js";
import { useSize } from "../ui/use-size.js";
import { keyMoves, watchGestures } from "./gestures.js";
import type { Look } from "./look.js";
import { Painter } from "./painter.js";
import "./picture.css";
import type { Point } from "./projection.js";
import { moved, type Rows } from "./rows.js";
import { type Target, targetAt } from "./scene.js";

export interface TreePictureProps extends Look {
  engine: Engine;
  loaded: LoadedTree;
  /** What the picture shows, for screen readers. */
  label: string;
  /** A CSS length. Default: its box's. */
  height?: string;
  zoomable?: boolean;
  /** Lets the caller see and set what is in view. Undefined is the whole tree. */
  rows?: Signal<Rows | undefined>;
  /** A tip has `end === node + 1`, and its index is `firstTip`. */
  onSelect?: (place: Place) => void;
}

function fontFor(tips: number, height: number): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return rem * (height / tips > 2 * rem ? 1 : 0.75);
}

export function describePlace(place: Place): string {
  if (place.end === place.node + 1) return place.name || "A tip without a name";
  return `${place.name || "Clade"} · ${counted(place.tips, "tip")}`;
}

function Tooltip(props: {
  engine: Engine;
  loaded: LoadedTree;
  target: Target;
  width: number;
}): VNode | null {
  const { engine, loaded, target, width } = props;
  const place = useAnswer(
    () => engine.call("nodePlace", loaded.tree, target.node),
    [loaded, target.node],
  );
  if (!place.value || place.pending) return null;
  const [x, y] = target.start;
  const side = x > width / 2 ? { right: `${width - x + 10}px` } : { left: `${x + 10}px` };
  return (
    <>
      <span class="picture-ring" style={{ left: `${x}px`, top: `${y}px` }} />
      <span class="picture-tooltip" style={{ ...side, top: `${Math.max(4, y - 34)}px` }}>
        {describePlace(place.value)}
      </span>
    </>
  );
}

/** The whole tree on a canvas, at any size, with marked tips and their paths. */
export function TreePicture(props: TreePictureProps): VNode {
  const { engine, loaded, layout, marks, shading, legend, highlight, zoomable, onSelect } = props;
  const { tips, usableLengths: hasLengths } = loaded.summary;
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  const { width, height } = useSize(box);
  const [hovered, setHovered] = useState<Target>();
  const [error, setError] = useState<string>();
  const ownRows = useSignal<Rows | undefined>();
  const chosen = props.rows ?? ownRows;
  const whole = useMemo(() => {
    ownRows.value = undefined;
    return { top: 0, bottom: loaded.summary.tips };
  }, [loaded]);
  const rows = chosen.value ?? whole;

  const move = (factor: number, from = 0.5, to = from): void => {
    const next = moved(chosen.peek() ?? whole, tips, factor, from, to);
    chosen.value = next.bottom - next.top < tips ? next : undefined;
    setHovered(undefined);
  };
  const latestMove = useRef(move);
  latestMove.current = move;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const made = new Painter(element, (thrown) => setError(messageOf(thrown)));
    painter.current = made;
    const onMove = (factor: number, from: Point, to: Point): void => {
      const [start, end] = [from, to].map(
        (point) => made.scene?.projection.shareAt(point) ?? 0.5,
      ) as Point;
      // A drag across the gap of a radial tree would leap to its other end.
      if (Math.abs(end - start) < 0.8) latestMove.current(factor, start, end);
    };
    if (zoomable) watchGestures(element, () => chosen.peek() !== undefined, onMove);
    return (): void => made.stop();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const look = { layout, marks, shading, legend, highlight };
    const sheet = { look, width, height, font: fontFor(tips, height), hasLengths };
    setError(undefined);
    painter.current?.show({ engine, loaded, sheet, rows, resolveColor: resolveColor.value });
  }, [
    engine,
    loaded,
    layout,
    marks,
    shading,
    legend,
    highlight,
    width,
    height,
    rows,
    resolveColor.value,
  ]);

  const targetOf = (event: MouseEvent): Target | undefined =>
    targetAt(painter.current?.scene?.targets ?? [], [event.offsetX, event.offsetY]);
  const onClick = (event: MouseEvent): void => {
    const target = targetOf(event);
    if (target && onSelect)
      engine.call("nodePlace", loaded.tree, target.node).then(onSelect, () => {});
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = keyMoves[event.key];
    if (!step || !zoomable || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(step[0], 0.5, 0.5 + step[1]);
  };

  return (
    <div class="picture" ref={box} style={{ height: props.height }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={props.label + (zoomable ? " Plus and minus zoom; the arrow keys move." : "")}
        tabIndex={zoomable ? 0 : undefined}
        style={{ cursor: hovered && onSelect ? "pointer" : chosen.value && "grab" }}
        onPointerMove={(event): void => setHovered(event.buttons ? undefined : targetOf(event))}
        onPointerLeave={(): void => setHovered(undefined)}
        onClick={onClick}
        onKeyDown={onKeyDown}
      />
      {hovered && <Tooltip engine={engine} loaded={loaded} target={hovered} width={width} />}
      {zoomable && tips > 12 && (
        <div class="picture-zoom">
          <Button kind="quiet" icon="plus" label="Zoom in" onClick={(): void => move(2)} />
          <Button
            kind="quiet"
            icon="minus"
            label="Zoom out"
            disabled={!chosen.value}
            onClick={(): void => move(0.5)}
          />
          <Button
            kind="quiet"
            icon="fit"
            label="Show the whole tree"
            disabled={!chosen.value}
            onClick={(): void => move(0)}
          />
        </div>
      )}
      {error && <Message kind="error">{error}</Message>}
    </div>
  );
}
