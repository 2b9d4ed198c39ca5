import type { VNode } from "preact";
import type { Draw } from "#api";
import type { GroupRow } from "../../engine/panels.js";
import { useAnswer } from "../../engine/use-answer.js";
import { withoutSupport } from "../../picture/plan.js";
import { engine } from "../../state/engines.js";
import { lasting } from "../../state/lasting.js";
import { openTable } from "../../state/opening.js";
import { drawNumber, type Run, requestOf } from "../../state/workspace.js";
import { FilePicker } from "../../ui/buttons.js";
import { type Choice, SelectField } from "../../ui/fields.js";
import { formatCount, formatPercent } from "../../ui/format.js";
import { type Column, Table } from "../../ui/table.js";
import { AnalysisStatus, analyst, useAnalysis } from "../analysis.js";
import { columns as tipColumns } from "../columns.js";
import { arrangement, type ColorSource, colorBy, columnOf, revealNode } from "./view.js";

/** "run" for the groups of the quotas, "clades" for named clades, or "column:" and a name. */
const chosen = lasting("picture.groups", "", { perTree: true });

function Share({ count, total, color }: { count: number; total: number; color: string }): VNode {
  const end = `${(100 * count) / total}%`;
  return (
    <span
      class="share"
      style={{
        background: `linear-gradient(to right, ${color} ${end}, var(--sunken) ${end}) bottom / 100% 4px no-repeat`,
      }}
    >
      <span class="muted">{formatCount(count)}</span> {formatPercent(count / total)}
    </span>
  );
}

/** Adds a row for the tips that are in none of the groups. */
function withRest(rows: GroupRow[], tips: number, picks: number): GroupRow[] {
  const rest = { name: "", tips, picks };
  for (const row of rows) {
    rest.tips -= row.tips;
    rest.picks -= row.picks;
  }
  return rest.tips > 0 && rows.length > 0 ? [...rows, rest] : rows;
}

function columnsOf(rows: GroupRow[], picks: number): Column<GroupRow>[] {
  const tips = rows.reduce((sum, row) => sum + row.tips, 0);
  const nameOf = ({ name }: GroupRow): string => name || "(other or none)";
  return [
    {
      title: "Group",
      isText: true,
      value: nameOf,
      show: (row) =>
        row.node === undefined ? (
          nameOf(row)
        ) : (
          <button type="button" class="bare" onClick={(): void => revealNode(row.node as number)}>
            {withoutSupport(row.name)}
          </button>
        ),
    },
    {
      title: "In the tree",
      value: (row) => row.tips,
      show: (row) => <Share count={row.tips} total={tips} color="var(--branch)" />,
    },
    {
      title: "In the picks",
      value: (row) => row.picks,
      show: (row) => <Share count={row.picks} total={picks} color="var(--pick)" />,
    },
  ];
}

function choose(source: string): void {
  chosen.value = source;
  if (columnOf(source) !== undefined) colorBy.value = source as ColorSource;
}

export function Groups({ run, draw }: { run: Run; draw: Draw }): VNode {
  const { table, columns = [] } = tipColumns.value ?? {};
  const { tree } = run.loaded;
  const { facts } = run.result;
  const suited = useAnswer(() => table && engine.call("groupingColumn", table, columns), [table]);
  const choices: Choice<string>[] = [
    ...(facts.groups.length > 0 ? [["run", "The groups of this sample"] as const] : []),
    ["clades", "Large named clades"],
    ...columns.map((name): Choice<string> => [`column:${name}`, name]),
  ];
  const likely = [chosen.value, "run", colorBy.value, `column:${suited.value}`];
  const source = likely.find((one) => choices.some(([other]) => other === one)) ?? "clades";
  const column = columnOf(source);

  // A result counts the groups of its first draw only. Another draw is made again.
  const redrawn = source === "run" ? drawNumber.value : 0;
  const ofDraw = useAnalysis(
    analyst,
    () => (redrawn > 0 ? analyst.call("groupsOfDraw", tree, requestOf(run), redrawn) : undefined),
    [run, redrawn],
  );
  const answer = useAnswer((): Promise<GroupRow[]> | undefined => {
    if (source === "run") return Promise.resolve(redrawn > 0 ? (ofDraw.value ?? []) : facts.groups);
    if (suited.pending) return undefined;
    return table && column !== undefined
      ? engine.call("groupRows", table, column, draw.indices)
      : engine.call("cladeGroupRows", tree, draw.indices, arrangement.value);
  }, [table, source, draw, suited.pending, ofDraw.value, arrangement.value]);
  const tips = source === "run" ? facts.counted : run.loaded.summary.tips;
  const rows = answer.pending
    ? undefined
    : answer.value && withRest(answer.value, tips, draw.indices.length);

  return (
    <div class="panel-scroll stack" aria-busy={suited.pending || answer.pending || ofDraw.pending}>
      <SelectField label="Groups from" value={source} choices={choices} onChange={choose} />
      {rows && rows.length > 0 && (
        <Table
          label="Shares of the groups"
          rows={rows}
          columns={columnsOf(rows, draw.indices.length)}
        />
      )}
      {(!rows || ofDraw.error) && <AnalysisStatus of={rows ? ofDraw : answer} />}
      {rows?.length === 0 && source === "clades" && (
        <p class="hint">
          This tree has no large named clades. Click a branch and make its clade a group, or open a
          table to see each group’s share of the tree and of the picks.
        </p>
      )}
      {!table && (
        <FilePicker icon="file" onFile={openTable}>
          Open a table
        </FilePicker>
      )}
    </div>
  );
}
