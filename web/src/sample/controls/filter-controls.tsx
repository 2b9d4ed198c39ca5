// Who takes part. Tips that fail a filter are left out of the picks and the scores alike.
import type { VNode } from "preact";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { change, loaded, metadata, requestOf, settings } from "../../state/workspace.js";
import { Fold } from "../../ui/fold.js";
import { counted, formatCount } from "../../ui/format.js";
import { NamesField } from "./choice-controls.js";
import { columnsOf } from "./column-fields.js";
import { ConditionFields } from "./condition-fields.js";
import { OptionField } from "./option-fields.js";

export function FilterControls(): VNode {
  const { where, minDate, maxDate, only, dateColumn, nameFields, risk } = settings.value;
  const filters = { where, minDate, maxDate, only, dateColumn, nameFields, risk };
  const isSet = Boolean(where ?? minDate ?? maxDate ?? only);
  const tree = loaded.value?.tree;
  const request = requestOf({ settings: filters, metadata: metadata.value });
  const counts = useAnswer(
    () => (tree && isSet ? engine.call("filterCounts", tree, request) : undefined),
    [tree, metadata.value, JSON.stringify(filters)],
  );
  const left = counts.value?.at(-1)?.left;
  const dateColumns = columnsOf(["date"]).length + Number(columnsOf().includes("num_date"));
  return (
    <Fold title="Filters" badge={left === undefined ? undefined : `${formatCount(left)} left`}>
      <p class="hint">
        Only tips that pass every filter are picked or scored. A tip without the value fails.
        {columnsOf().length === 0 && " Open a table under Metadata to filter by its columns."}
      </p>
      <ConditionFields
        label="Filter by"
        conditions={where}
        onChange={(where): void => change({ where })}
      />
      {(dateColumns > 0 || minDate || maxDate || dateColumn) && (
        <div class="pair">
          <OptionField name="minDate" placeholder="YYYY-MM-DD" hint="" />
          <OptionField name="maxDate" placeholder="YYYY-MM-DD" hint="" />
        </div>
      )}
      {(dateColumns > 1 || dateColumn) && (
        <OptionField name="dateColumn" placeholder="Automatic" hint="" />
      )}
      <NamesField side="only" label="Only these names, one a line" />
      {counts.value && (
        <table class="table" aria-label="Tips left after each filter" aria-busy={counts.pending}>
          <caption class="hint">
            Of {counted(loaded.value?.summary.tips ?? 0, "tip")}, those
          </caption>
          <tbody>
            {counts.value.map(({ rule, left }) => (
              <tr key={rule}>
                <td>{rule}</td>
                <td class="number">{formatCount(left)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Fold>
  );
}
