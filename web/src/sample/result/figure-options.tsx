import type { VNode } from "preact";
import type { Arrangement } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import type { LoadedTree } from "../../state/trees.js";
import { Checkbox, type Choice, SelectField } from "../../ui/fields.js";
import { columns as tipColumns } from "../columns.js";
import {
  type ColorSource,
  colorBy,
  colorChoices,
  isAvailable,
  labelColumn,
  labels,
  order,
  rearrange,
  root,
  rows,
  type Scale,
  scale,
  selected,
  tracks,
} from "./view.js";

/** More would leave a phone no room for the tree. */
const mostTracks = 8;

const orders: Choice<NonNullable<Arrangement["order"]>>[] = [
  ["file", "As in the file"],
  ["small-first", "Small clades first"],
  ["large-first", "Large clades first"],
];

function RootField(): VNode {
  const place = selected.value;
  const choices: Choice<string>[] = [
    ["", "As in the file"],
    ["midpoint", "At the midpoint"],
  ];
  if (typeof root.value === "number") choices.push([String(root.value), "By the chosen outgroup"]);
  if (place && place.node > 0 && place.node !== root.value) {
    choices.push([String(place.node), "The selection as outgroup"]);
  }
  const choose = (chosen: string): void =>
    rearrange({ root: chosen === "midpoint" ? chosen : Number(chosen) || undefined });
  return (
    <SelectField
      label="Root"
      value={String(root.value ?? "")}
      choices={choices}
      onChange={choose}
    />
  );
}

function ScaleField({ loaded }: { loaded: LoadedTree }): VNode {
  const isDated = useAnswer(() => engine.call("datesNodes", loaded.tree), [loaded]).value;
  const choices: Choice<Scale>[] = [
    ["", "Time axis if dated"],
    ["bar", "Scale bar"],
    ...(isDated ? [["dates", "The file’s dates"] as const] : []),
    ["aligned", "Tips lined up"],
  ];
  const choose = (chosen: Scale): void => {
    scale.value = chosen;
    // Other lengths have another midpoint.
    if (root.value === "midpoint") rows.value = undefined;
  };
  return <SelectField label="Scale" value={scale.value} choices={choices} onChange={choose} />;
}

function Tracks(): VNode {
  const chosen = tracks.value.filter(isAvailable);
  const toggle = (source: ColorSource, isOn: boolean): void => {
    tracks.value = isOn ? [...chosen, source] : chosen.filter((other) => other !== source);
  };
  return (
    <fieldset>
      <legend>Tracks</legend>
      {colorChoices.value.map(([source, words]) => (
        <Checkbox
          key={source}
          label={words}
          value={chosen.includes(source) || source === colorBy.value}
          disabled={
            source === colorBy.value || (chosen.length >= mostTracks && !chosen.includes(source))
          }
          onChange={(isOn): void => toggle(source, isOn)}
        />
      ))}
    </fieldset>
  );
}

/** What a figure needs beyond a colour and a layout. */
export function FigureOptions({ loaded }: { loaded: LoadedTree }): VNode {
  const columns = tipColumns.value?.columns ?? [];
  return (
    <section class="figure-options" aria-label="Figure">
      <SelectField
        label="Labels"
        value={labels.value?.column ?? ""}
        choices={[["", "Tip names"], ...columns.map((name): Choice<string> => [name, name])]}
        onChange={(column): void => {
          labelColumn.value = column;
        }}
      />
      <RootField />
      <SelectField
        label="Ladderise"
        value={order.value}
        choices={orders}
        onChange={(chosen): void => rearrange({ order: chosen })}
      />
      <ScaleField loaded={loaded} />
      <Tracks />
    </section>
  );
}
