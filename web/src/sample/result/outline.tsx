import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OutlineNode, Place } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import type { LoadedTree } from "../../state/trees.js";
import { draw } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { Message } from "../../ui/messages.js";
import { useSize } from "../../ui/use-size.js";
import { focus, lengths, rows, selected } from "./view.js";

const usualRows = 100;
// Beyond this, opening a clade shows it alone, since the viewer grows slow.
const mostNodes = 450;

interface Choices {
  opened: Place[];
  folded: Place[];
}

const isSame = (a: Place, b: Place): boolean => a.node === b.node && a.end === b.end;

export function Outline({ loaded }: { loaded: LoadedTree }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const picks = draw.value?.indices;
  const start = focus.value;
  const fresh = useMemo(
    (): Choices => ({ opened: start ? [start] : [], folded: [] }),
    [loaded, picks, start],
  );
  const [edit, setEdit] = useState<{ of: Choices; choices: Choices; last: Place }>();
  const choices = edit?.of === fresh ? edit.choices : fresh;
  const viewer = useAnswer(() => import("./outline-svg.js"), []);
  const answer = useAnswer(
    () =>
      engine.call("outline", loaded.tree, picks ?? [], {
        ...choices,
        focus: start,
        rows: usualRows,
        lengths: lengths.value,
      }),
    [choices, lengths.value],
  );
  const nodes = answer.value;
  const rowsInOrder = (): SVGElement[] =>
    [...(box.current?.querySelectorAll<SVGElement>(".outline-row") ?? [])].sort(
      (a, b) => Number(a.dataset.y) - Number(b.dataset.y),
    );
  const nodeOf = (row?: SVGElement | null): OutlineNode | undefined =>
    nodes?.[Number(row?.dataset.position)];

  useEffect(() => {
    const element = box.current as HTMLDivElement;
    if (!viewer.value || !nodes || width === 0) return;
    if (nodes.length === 1) return element.replaceChildren();
    const hadFocus = element.contains(document.activeElement);
    const font = Number.parseFloat(getComputedStyle(element).fontSize);
    element.replaceChildren(
      viewer.value.outlineSvg(nodes, width, font, loaded.summary.usableLengths),
    );
    const wanted = choices === fresh ? start : edit?.last;
    const all = rowsInOrder();
    const row = all.find((each) => wanted && isSame((nodeOf(each) as OutlineNode).place, wanted));
    (row ?? all[0])?.setAttribute("tabindex", "0");
    row?.classList.add("current");
    if (hadFocus) row?.focus({ preventScroll: true });
    if (choices === fresh)
      element.scrollTop = Number(row?.dataset.y ?? 0) - element.clientHeight / 2;
  }, [viewer.value, nodes, width]);

  const act = (event: Event): void => {
    const node = nodeOf((event.target as Element).closest<SVGElement>(".outline-row"));
    if (!node || !nodes || answer.pending) return;
    const { place, folded, siblings } = node;
    if (siblings === 1) selected.value = place;
    if (place.tips === 1) return;
    if (folded && nodes.length > mostNodes) {
      focus.value = place;
      return;
    }
    const others = choices.folded.filter((other) => !isSame(other, place));
    const next = folded
      ? { opened: [...choices.opened, place], folded: others }
      : { ...choices, folded: [...others, place] };
    setEdit({ of: fresh, choices: next, last: place });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0, " ": 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const all = rowsInOrder();
    if (step === 0) act(event);
    else all[all.indexOf(event.target as SVGElement) + step]?.focus();
  };
  const showAll = (): void => {
    focus.value = rows.value = undefined;
  };

  const error = answer.error ?? viewer.error;
  return (
    <>
      <div class="panel-note">
        <p class="hint">
          {loaded.summary.tips > 1 ? "Click a clade to open or fold it." : "One tip has no clades."}
        </p>
        {start && nodes?.[0]?.place.tips !== loaded.summary.tips && (
          <Button kind="quiet" onClick={showAll}>
            Whole tree
          </Button>
        )}
      </div>
      {error && <Message kind="error">{error}</Message>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its rows, which are buttons */}
      <div
        class="outline"
        ref={box}
        aria-busy={answer.pending || viewer.pending}
        onClick={act}
        onKeyDown={onKeyDown}
      />
    </>
  );
}
