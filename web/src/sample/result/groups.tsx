import type { Draw } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.js";
import { engine, metadata } from "../../state/session.js";
import { FilePicker } from "../../ui/buttons.js";
import { SelectField } from "../../ui/fields.js";
import { formatCount, formatPercent } from "../../ui/format.js";
import { Table } from "../../ui/table.js";
import { openTable } from "../actions.js";
import { AnalysisStatus } from "../analysis.js";
import { colorBy, type Run } from "../state.js";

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

export function Groups({ run, draw }: { run: Run; draw: Draw }): VNode {
  const [chosen, setChosen] = useState<string>();
  const { table, columns = [] } = metadata.value ?? {};
  const suited = useAnswer(() => table && engine.call("groupingColumn", table), [table]);
  const coloured = colorBy.value.replace(/^column:/, "");
  const likely = [chosen, run.settings.groupBy, coloured, suited.value, columns[0]];
  const column = likely.find((name) => name !== undefined && columns.includes(name));
  const answer = useAnswer(
    () =>
      table && column !== undefined && !suited.pending
        ? engine.call("groupRows", table, column, draw.indices)
        : undefined,
    [table, column, draw, suited.pending],
  );
  if (column === undefined) {
    return (
      <div class="panel-scroll stack">
        <p class="hint">
          With a metadata table, this shows each group’s share of the tree and of the picks.
        </p>
        <FilePicker icon="file" onFile={openTable}>
          Open a table
        </FilePicker>
      </div>
    );
  }
  const choose = (name: string): void => {
    setChosen(name);
    colorBy.value = `column:${name}`;
  };
  return (
    <div class="panel-scroll stack" aria-busy={suited.pending || answer.pending}>
      <SelectField
        label="Groups from"
        value={column}
        choices={columns.map((name) => [name, name])}
        onChange={choose}
      />
      {answer.value ? (
        <Table
          label="Shares of the groups"
          rows={answer.value}
          columns={[
            { title: "Group", isText: true, value: (group) => group.name || "(other or none)" },
            {
              title: "In the tree",
              value: (group) => group.tips,
              show: (group) => (
                <Share count={group.tips} total={run.loaded.summary.tips} color="var(--branch)" />
              ),
            },
            {
              title: "In the picks",
              value: (group) => group.picks,
              show: (group) => (
                <Share count={group.picks} total={draw.indices.length} color="var(--pick)" />
              ),
            },
          ]}
        />
      ) : (
        <AnalysisStatus of={answer} />
      )}
    </div>
  );
}
