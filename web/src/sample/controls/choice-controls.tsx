// Tips that must be picked, and tips that must not.
import { signal } from "@preact/signals";
import type { TipChoice } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { bytesOf } from "../../engine/client.js";
import { engine, loaded, metadata } from "../../state/session.js";
import { FilePicker } from "../../ui/buttons.js";
import { Checkbox, Segmented, TextField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { change, describeClade, settings, task } from "../state.js";
import { Chips } from "./chips.js";
import { ColumnField, ValueMenu } from "./column-fields.js";

export type Side = "keep" | "exclude";

const shownSide = signal<Side>("keep");

function setSide(side: Side): void {
  shownSide.value = side;
}

export function changeChoice(side: Side, changes: TipChoice): void {
  setSide(side);
  const parts = Object.entries({ ...settings.value[side], ...changes }).filter(
    ([, part]) => part?.length,
  );
  change({ [side]: parts.length > 0 ? Object.fromEntries(parts) : undefined });
  if (!settings.value.exclude) change({ ignoreExcluded: undefined });
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function NamesField({ side }: { side: Side }): VNode {
  const names = (settings.value[side]?.names ?? []).join("\n");
  // The text as typed, with its blank lines, for as long as it still says the same.
  const [typed, setTyped] = useState("");
  const readList = async (file: File): Promise<void> => {
    const read = await task.run("Reading the list", () =>
      engine.call("readTipList", bytesOf(file), loaded.value?.tree),
    );
    if (read) changeChoice(side, { names: [...new Set([...linesOf(names), ...read])] });
  };
  return (
    <div class="stack tight">
      <TextField
        label={`Names to ${side}, one a line`}
        rows={3}
        value={linesOf(typed).join("\n") === names ? typed : names}
        onChange={(text): void => {
          setTyped(text);
          changeChoice(side, { names: linesOf(text) });
        }}
      />
      <FilePicker name={side} icon="file" onFile={readList}>
        Add names from a file
      </FilePicker>
    </div>
  );
}

export function ChoiceControls(): VNode {
  const side = shownSide.value;
  const [column, setColumn] = useState<string>();
  const { keep, exclude, ignoreExcluded } = settings.value;
  const { pattern = "", where, clades } = settings.value[side] ?? {};
  const badge = keep && exclude ? "both" : (keep && "keep") || (exclude && "exclude");
  const hasColumn = column !== undefined && metadata.value?.columns.includes(column);
  return (
    <Fold title="Keep and exclude" badge={badge}>
      <Segmented
        label="Which list"
        value={side}
        choices={[
          ["keep", keep ? "Keep •" : "Keep"],
          ["exclude", exclude ? "Exclude •" : "Exclude"],
        ]}
        onChange={setSide}
      />
      <p class="hint">
        {side === "keep"
          ? "Kept tips are always picked, and count within k."
          : "Excluded tips are never picked."}{" "}
        You can also click a tip or clade in the picture.
      </p>
      <Chips
        items={clades}
        describe={describeClade}
        onChange={(clades): void => changeChoice(side, { clades })}
      />
      <NamesField key={side} side={side} />
      <TextField
        label="Names that match a pattern"
        hint="A regular expression, such as _sp\.$"
        value={pattern}
        onChange={(pattern): void => changeChoice(side, { pattern })}
      />
      {metadata.value && (
        <ColumnField
          label="By a metadata column"
          value={hasColumn ? column : undefined}
          onChange={setColumn}
        />
      )}
      {hasColumn && (
        <ValueMenu
          label="Add a value"
          column={column}
          taken={where?.filter((rule) => rule.column === column).map((rule) => rule.value)}
          onPick={(value): void =>
            changeChoice(side, { where: [...(where ?? []), { column, value }] })
          }
        />
      )}
      <Chips
        items={where}
        describe={({ column, value }): string => `${column}: ${value}`}
        onChange={(where): void => changeChoice(side, { where })}
      />
      {side === "exclude" && (
        <Checkbox
          label="Leave them out of the scores too"
          disabled={!exclude}
          value={ignoreExcluded ?? false}
          onChange={(on): void => change({ ignoreExcluded: on || undefined })}
        />
      )}
    </Fold>
  );
}
