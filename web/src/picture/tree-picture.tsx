import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Place, ShownPlace } from "#api";
import { Cancelled, type Engine } from "../engine/client.js";
import { messageOf } from "../engine/task.js";
import { useAnswer } from "../engine/use-answer.js";
import { resolveColor } from "../state/theme.js";
import type { LoadedTree } from "../state/trees.js";
import { Button } from "../ui/buttons.js";
import { counted } from "../ui/format.js";
import { Message } from "../ui/messages.js";
import { useSize } from "../ui/use-size.js";
import { keyMoves, watchGestures } from "./gestures.js";
import { Legend } from "./legend.js";
import { arrangementOf, type Look } from "./look.js";
import { Painter } from "./painter.js";
import "./picture.css";
import type { Point } from "./projection.js";
import { moved, type Rows } from "./rows.js";
import { targetAt } from "./scene.js";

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
  onSelect?: (place: ShownPlace) => void;
}

function fontFor(tips: number, height: number): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return rem * (height / tips > 2 * rem ? 1 : 0.75);
}

export function describePlace(place: Place): string {
  if (place.end === place.node + 1) return place.name || "A tip without a name";
  return `${place.name || "Clade"} · ${counted(place.tips, "tip")}`;
}

export function describeShown(place: ShownPlace, { summary }: LoadedTree): string {
  return place.outside
    ? `Clade · ${counted(summary.tips - place.tips, "tip")}`
    : describePlace(place);
}

type Pointed = { node: number; at: Point };

function Tooltip(props: TreePictureProps & { target: Pointed; width: number }): VNode | null {
  const { engine, loaded, labels, target, width } = props;
  const place = useAnswer(
    () =>
      engine.call("labelledPlace", loaded.tree, target.node, {
        arrangement: arrangementOf(props),
        ...labels,
      }),
    [loaded, target.node, props.arrangement, labels],
  );
  if (!place.value || place.pending) return null;
  const [x, y] = target.at;
  const side = x > width / 2 ? { right: `${width - x + 10}px` } : { left: `${x + 10}px` };
  return (
    <>
      <span class="picture-ring" style={{ left: `${x}px`, top: `${y}px` }} />
      <span class="picture-tooltip" style={{ ...side, top: `${Math.max(4, y - 34)}px` }}>
        {place.value.label ?? describeShown(place.value, loaded)}
      </span>
    </>
  );
}

/** The whole tree on a canvas, at any size, with marked tips and their paths. */
export function TreePicture(props: TreePictureProps): VNode {
  const { engine, loaded, legend, zoomable, onSelect } = props;
  const { layout, arrangement, dating, labels, marks, shading, tracks, highlight } = props;
  const look = { layout, arrangement, dating, labels, marks, shading, tracks, highlight };
  const { tips } = loaded.summary;
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  const { width, height } = useSize(box);
  const [hovered, setHovered] = useState<Pointed>();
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
    const sheet = { look, width, height, font: fontFor(tips, height) };
    setError(undefined);
    painter.current?.show({ engine, loaded, sheet, rows, resolveColor: resolveColor.value });
  }, [engine, loaded, ...Object.values(look), width, height, rows, resolveColor.value]);

  // What was pointed at has moved.
  useLayoutEffect(() => setHovered(undefined), [width, height, rows, layout, arrangement]);

  const targetOf = (event: MouseEvent): Pointed | undefined =>
    targetAt(painter.current?.scene?.targets() ?? [], [event.offsetX, event.offsetY]);
  const onClick = (event: MouseEvent): void => {
    const target = targetOf(event);
    if (!target || !onSelect) return;
    engine
      .call("shownPlace", loaded.tree, target.node, arrangementOf(look))
      .then(onSelect, (thrown) => {
        if (!(thrown instanceof Cancelled)) setError(messageOf(thrown));
      });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = keyMoves[event.key];
    if (!step || !zoomable || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(step[0], 0.5, 0.5 + step[1]);
  };

  return (
    <>
      <div class="picture" ref={box} style={{ height: props.height }}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={props.label + (zoomable ? " Plus and minus zoom; the arrow keys move." : "")}
          tabIndex={zoomable ? 0 : undefined}
          style={{ cursor: hovered && onSelect ? "pointer" : chosen.value && "grab" }}
          onPointerMove={(event): void =>
            setHovered(event.buttons || event.pointerType === "touch" ? undefined : targetOf(event))
          }
          onPointerLeave={(): void => setHovered(undefined)}
          onClick={onClick}
          onKeyDown={onKeyDown}
        />
        {hovered && <Tooltip {...props} target={hovered} width={width} />}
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
      {legend && <Legend entries={legend} />}
    </>
  );
}
