// Tips that must be picked, tips that must not, and focal tips with their nearest relatives.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TipChoice } from "#api";
import { bytesOf } from "../../engine/client.js";
import { engine, task } from "../../state/engines.js";
import { inFile } from "../../state/files.js";
import { change, describeClade, loaded, settings } from "../../state/workspace.js";
import { FilePicker } from "../../ui/buttons.js";
import { Segmented, TextField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { Chips } from "./chips.js";
import { ConditionFields } from "./condition-fields.js";
import { OptionField, SectionFields, setOption } from "./option-fields.js";

const sides = {
  keep: {
    title: "Keep",
    label: "Names to keep",
    about: "Kept tips are always picked, whatever the filters, and count within k.",
  },
  exclude: {
    title: "Exclude",
    label: "Names to exclude",
    about: "Excluded tips are never picked.",
  },
  focal: {
    title: "Focal",
    label: "Focal names",
    about: "Focal tips, such as your own samples, are kept with their nearest relatives.",
  },
};

export type Side = keyof typeof sides;

const shownSide = signal<Side>("keep");

export function changeChoice(side: Side | "only", changes: TipChoice): void {
  if (side !== "only") shownSide.value = side;
  const parts = Object.entries({ ...settings.value[side], ...changes }).filter(
    ([, part]) => part?.length,
  );
  setOption(side, parts.length > 0 ? Object.fromEntries(parts) : undefined);
  const { exclude, keep, focal } = settings.value;
  if (!exclude) change({ ignoreExcluded: undefined });
  if (!keep && !focal) change({ extra: undefined });
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function NamesField({ side, label }: { side: Side | "only"; label: string }): VNode {
  const names = settings.value[side]?.names ?? [];
  // The text as typed, with its blank lines, for as long as it still says the same.
  const [typed, setTyped] = useState("");
  const readList = async (file: File): Promise<void> => {
    const read = await task.run("Reading the list", () =>
      inFile(
        { name: file.name, content: file },
        engine.call("readTipList", bytesOf(file), loaded.value?.tree),
      ),
    );
    if (read) changeChoice(side, { names: [...new Set([...names, ...read])] });
  };
  const text = names.join("\n");
  return (
    <div class="stack tight">
      <TextField
        label={label}
        rows={3}
        value={linesOf(typed).join("\n") === text ? typed : text}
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
  const { pattern = "", where, clades } = settings.value[side] ?? {};
  const used = (Object.keys(sides) as Side[]).filter((each) => settings.value[each]);
  return (
    <Fold title="Keep and exclude" badge={used.join(", ")}>
      <Segmented
        label="Which list"
        value={side}
        choices={(Object.keys(sides) as Side[]).map((each) => [
          each,
          `${sides[each].title}${used.includes(each) ? " •" : ""}`,
        ])}
        onChange={(each): void => {
          shownSide.value = each;
        }}
      />
      <p class="hint">
        {sides[side].about}{" "}
        {side !== "focal" && "You can also click a tip or clade in the picture."}
      </p>
      <Chips
        items={clades}
        describe={describeClade}
        onChange={(clades): void => changeChoice(side, { clades })}
      />
      <NamesField key={side} side={side} label={`${sides[side].label}, one a line`} />
      <TextField
        label="Names that match a pattern"
        hint="A regular expression, such as _sp\.$"
        value={pattern}
        onChange={(pattern): void => changeChoice(side, { pattern })}
      />
      <ConditionFields
        label="By a metadata column"
        conditions={where}
        onChange={(where): void => changeChoice(side, { where })}
      />
      {side === "exclude" && settings.value.exclude && <SectionFields section="exclude" />}
      {side === "focal" && <SectionFields section="keep" />}
      {side !== "exclude" && (settings.value[side] || settings.value.extra !== undefined) && (
        <OptionField name="extra" placeholder="use k" />
      )}
    </Fold>
  );
}
