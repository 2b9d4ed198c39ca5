import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Draw } from "#api";
import type { PickRow, PickRows } from "../../engine/panels.js";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { isCurrent } from "../../state/sampling.js";
import { type Run, requestOf } from "../../state/workspace.js";
import { Button, CopyButton } from "../../ui/buttons.js";
import { Dialog } from "../../ui/dialog.js";
import { counted, formatCount, formatPercent } from "../../ui/format.js";
import { type Column, Table } from "../../ui/table.js";
import { AnalysisStatus } from "../analysis.js";
import { columns as tipColumns } from "../columns.js";
import "./picks.css";
import { arrangement, colorBy, columnOf, labels, revealTip, tracks } from "./view.js";

/** phylotree.js recurses, and a tree of this many picks is never too deep for it. */
const mostDrawn = 600;
const mostColumns = 40;
const mostCells = 200_000;

/** The columns that the picture shows come first. */
function columnsFor(picks: number): string[] {
  const all = tipColumns.value?.columns ?? [];
  const shown = [colorBy.value, ...tracks.value].map(columnOf);
  const ordered = [...all.filter((name) => shown.includes(name)), ...all];
  const most = Math.max(2, Math.min(mostColumns, Math.floor(mostCells / picks)));
  return [...new Set(ordered)].filter((name) => name !== labels.value?.column).slice(0, most);
}

function cellColumn(title: string, place: number, rows: PickRow[]): Column<PickRow> {
  const show = ({ cells }: PickRow): string => cells[place] ?? "";
  const isText = rows.some((row) => Number.isNaN(Number(show(row))));
  const value = (row: PickRow): number =>
    show(row) ? Number(show(row)) : Number.NEGATIVE_INFINITY;
  return { title, isText, show, value: isText ? show : value };
}

function shareColumn(draws: Draw[]): Column<PickRow> {
  const counts = new Map<number, number>();
  for (const { indices } of draws) {
    for (const tip of indices) counts.set(tip, (counts.get(tip) ?? 0) + 1);
  }
  const value = ({ tip }: PickRow): number => (counts.get(tip) ?? 0) / draws.length;
  return { title: "Of all draws", value, show: (row) => formatPercent(value(row)) };
}

function PicksTree({ skeleton }: Pick<PickRows, "skeleton">): VNode {
  const box = useRef<HTMLDivElement>(null);
  const viewer = useAnswer(() => import("./picks-svg.js"), []);
  useEffect(() => {
    if (viewer.value) box.current?.replaceChildren(viewer.value.picksSvg(skeleton));
  }, [viewer.value, skeleton]);
  return (
    <div
      class="picks-tree"
      ref={box}
      role="img"
      aria-label="The tree of the picks"
      aria-busy={viewer.pending}
    />
  );
}

/** The table, and beside it the picks' own tree for as long as the rows are in the tree's order. */
function PickTable(props: { run: Run; found: PickRows; onChoose: (tip: number) => void }): VNode {
  const { run, found, onChoose } = props;
  const { rows } = found;
  const [resets, setResets] = useState(0);
  const columns = useMemo((): Column<PickRow>[] => {
    const { draws } = run.result;
    return [
      {
        title: "Tip",
        isText: true,
        value: ({ label }) => label,
        show: ({ tip, label, name }) => (
          <button type="button" class="bare" title={name} onClick={() => onChoose(tip)}>
            {label}
          </button>
        ),
      },
      {
        title: "Stands for",
        value: (row) => row.standsFor,
        show: (row) => formatCount(row.standsFor),
      },
      ...(draws.length > 1 ? [shareColumn(draws)] : []),
      ...found.columns.map((title, place) => cellColumn(title, place, rows)),
    ];
  }, [run, found]);
  const hasTree = rows.length > 1 && rows.length <= mostDrawn;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which takes the keyboard too
    <div class="picks" tabIndex={0} style={{ "--rows": rows.length }}>
      <div class="picks-unsort">
        <Button kind="quiet" onClick={(): void => setResets(resets + 1)}>
          Back to the tree’s order
        </Button>
      </div>
      <div class="picks-rows">
        {hasTree && <PicksTree skeleton={found.skeleton} />}
        <div>
          <Table
            key={`${resets} ${columns.map(({ title }) => title)}`}
            label="Picks"
            rows={rows}
            columns={columns}
          />
        </div>
      </div>
    </div>
  );
}

export function Picks({ run, draw }: { run: Run; draw: Draw }): VNode {
  const [isEnlarged, setEnlarged] = useState(false);
  const columns = columnsFor(draw.indices.length);
  const shown = {
    arrangement: arrangement.value,
    columns,
    metadata: tipColumns.value?.table,
    column: labels.value?.column,
  };
  const answer = useAnswer(
    () => engine.call("pickRows", run.loaded.tree, draw.indices, requestOf(run), shown),
    [draw, shown.arrangement, shown.metadata, shown.column, JSON.stringify(columns)],
  );
  const found = answer.value;
  const choose = (tip: number): void => {
    setEnlarged(false);
    revealTip(tip);
  };
  return (
    <>
      <div class="panel-note" aria-busy={answer.pending}>
        <p class="hint">{counted(draw.indices.length, "pick")}</p>
        <div class="picks-tools">
          <CopyButton
            kind="quiet"
            disabled={!isCurrent.value}
            text={(): string => `${draw.tips.join("\n")}\n`}
          >
            Copy the names
          </CopyButton>
          <Button
            kind="quiet"
            icon="fit"
            label="Enlarge the table"
            onClick={(): void => setEnlarged(true)}
          />
        </div>
      </div>
      {found ? (
        <PickTable run={run} found={found} onChoose={choose} />
      ) : (
        <AnalysisStatus of={answer} />
      )}
      <p class="picks-note hint">
        Each pick stands for the tips that have no nearer one.
        {draw.indices.length > mostDrawn &&
          ` Their own tree is drawn for up to ${mostDrawn} picks.`}
      </p>
      {found && isEnlarged && (
        <Dialog title="The picks" class="enlarged-picks" onClose={(): void => setEnlarged(false)}>
          <PickTable run={run} found={found} onChoose={choose} />
        </Dialog>
      )}
    </>
  );
}
