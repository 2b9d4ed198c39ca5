import type { VNode } from "preact";
import type { ColumnSummary } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { ActionMenu, SelectField } from "../../ui/fields.js";
import { formatCount } from "../../ui/format.js";
import { columns } from "../columns.js";

const mostValues = 1000;

/** The names of the columns, or of those of some types. */
export function columnsOf(types?: ColumnSummary["type"][]): string[] {
  const all = [...(columns.value?.types ?? [])];
  return all.filter(([, type]) => types?.includes(type) ?? true).map(([name]) => name);
}

export function ColumnField(props: {
  label: string;
  hint?: string;
  types?: ColumnSummary["type"][];
  /** The words for choosing no column. */
  none?: string;
  value: string | undefined;
  onChange: (column: string | undefined) => void;
}): VNode {
  // A column that the table no longer has stays in the menu, so that it can be seen and unset.
  const names = new Set([...columnsOf(props.types), props.value ?? ""]);
  names.delete("");
  return (
    <SelectField
      label={props.label}
      hint={props.hint}
      value={props.value ?? ""}
      choices={[["", props.none ?? "None"], ...[...names].map((name) => [name, name] as const)]}
      onChange={(column): void => props.onChange(column || undefined)}
    />
  );
}

/** The values of a column, the commonest first. */
export function ValueMenu(props: {
  label: string;
  column: string;
  taken?: unknown[];
  onPick: (value: string) => void;
}): VNode {
  const table = columns.value?.table;
  const values = useAnswer(
    () => table && engine.call("columnValues", table, props.column, mostValues),
    [table, props.column],
  );
  const choices = (values.value ?? [])
    .filter(([value]) => !props.taken?.includes(value))
    .map(([value, tips]) => [value, `${value} (${formatCount(tips)})`] as const);
  return <ActionMenu label={props.label} choices={choices} onPick={props.onPick} />;
}
