import type { VNode } from "preact";
import { useAnswer } from "../../engine/use-answer.js";
import { engine, metadata } from "../../state/session.js";
import { ActionMenu, SelectField } from "../../ui/fields.js";
import { formatCount } from "../../ui/format.js";

const mostValues = 1000;

export function ColumnField(props: {
  label: string;
  hint?: string;
  value: string | undefined;
  onChange: (column: string | undefined) => void;
}): VNode {
  // A column that the table no longer has stays in the menu, so that it can be seen and unset.
  const columns = new Set([...(metadata.value?.columns ?? []), props.value ?? ""]);
  columns.delete("");
  return (
    <SelectField
      label={props.label}
      hint={props.hint}
      value={props.value ?? ""}
      choices={[["", "None"], ...[...columns].map((column) => [column, column] as const)]}
      onChange={(column): void => props.onChange(column || undefined)}
    />
  );
}

/** The values of a column, the commonest first. */
export function ValueMenu(props: {
  label: string;
  column: string;
  taken?: string[];
  onPick: (value: string) => void;
}): VNode {
  const table = metadata.value?.table;
  const values = useAnswer(
    () => table && engine.call("columnValues", table, props.column, mostValues),
    [table, props.column],
  );
  const choices = (values.value ?? [])
    .filter(([value]) => !props.taken?.includes(value))
    .map(([value, tips]) => [value, `${value} (${formatCount(tips)})`] as const);
  return <ActionMenu label={props.label} choices={choices} onPick={props.onPick} />;
}
