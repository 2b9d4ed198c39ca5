// Tests of a column's values, for filters and for the tips to keep or exclude.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Condition, comparisons } from "#api";
import { Button } from "../../ui/buttons.js";
import { SelectField, TextField } from "../../ui/fields.js";
import { columns } from "../columns.js";
import { Chips } from "./chips.js";
import { ColumnField, ValueMenu } from "./column-fields.js";

type Comparison = NonNullable<Condition["op"]>;

const comparisonWords: Record<Comparison, string> = {
  "=": "is",
  "!=": "is not",
  "<": "below",
  "<=": "at most",
  ">": "above",
  ">=": "at least",
};

function describe({ column, op = "=", value }: Condition): string {
  return `${column} ${comparisonWords[op]} ${[value].flat().join(" or ")}`;
}

export function ConditionFields(props: {
  label: string;
  conditions: Condition[] | undefined;
  onChange: (conditions: Condition[] | undefined) => void;
}): VNode {
  const { label, conditions = [], onChange } = props;
  const [column = "", setColumn] = useState<string>();
  const [chosen, setComparison] = useState<Comparison>();
  const [typed, setTyped] = useState("");
  const type = columns.value?.types.get(column);
  const isOrdered = type === "number" || type === "date";
  const offered = isOrdered ? comparisons : comparisons.slice(0, 2);
  const op = chosen ?? (isOrdered ? ">=" : "=");
  // A second value for the same test widens it: two tests of equality could never both hold.
  const same = conditions.find((each) => each.column === column && (each.op ?? "=") === op);
  const values = op.match(/^!?=$/) ? [same?.value ?? []].flat() : [];
  const add = (value: string): void => {
    const added = { column, op, value: values.length > 0 ? [...values, value] : value };
    onChange([...conditions.filter((each) => each !== same), added]);
    setTyped("");
  };
  const addOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (typed.trim()) add(typed.trim());
  };
  return (
    <div class="stack tight" onKeyDownCapture={addOnEnter}>
      {columns.value && (
        <ColumnField
          label={label}
          none="Choose a column"
          value={type && column}
          onChange={(name): void => {
            setColumn(name);
            setComparison(undefined);
          }}
        />
      )}
      {type && (
        <div class={isOrdered ? "pair" : "stack tight"}>
          <SelectField
            label="Test"
            value={op}
            choices={offered.map((each) => [each, comparisonWords[each]])}
            onChange={setComparison}
          />
          {isOrdered ? (
            <TextField label="Value" value={typed} onChange={setTyped} />
          ) : (
            <ValueMenu label="Add a value" column={column} taken={values} onPick={add} />
          )}
        </div>
      )}
      {isOrdered && (
        <Button disabled={!typed.trim()} onClick={(): void => add(typed.trim())}>
          Add this test
        </Button>
      )}
      <Chips items={props.conditions} describe={describe} onChange={onChange} />
    </div>
  );
}
