// Controls made from the core's table of options, so that a new plain option needs none of its own.
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import {
  type Method,
  methodTakes,
  type OptionInfo,
  type OptionName,
  optionTable,
  type SampleSettings,
} from "#api";
import { change, run, settings } from "../../state/workspace.js";
import { Checkbox, Field, NumberField, SelectField } from "../../ui/fields.js";
import { optionCalled } from "../options.js";
import { asSentence, choiceWords } from "../words.js";
import { ColumnField } from "./column-fields.js";

/** The method that was chosen, or else the one that the other settings called for. */
export const methodInUse = computed(
  (): Method =>
    settings.value.method ??
    (run.value?.settings.method ? undefined : run.value?.result.method) ??
    "spread",
);

const settingOf = (name: OptionName): unknown => settings.value[name as keyof SampleSettings];

/** Unsetting an option unsets those that mean nothing without it. */
export function setOption(name: OptionName, value: unknown): void {
  const changes: Record<string, unknown> = { [name]: value };
  // The table lists an option after the one that it needs.
  for (const option of value === undefined ? optionTable : []) {
    if (option.needs !== undefined && option.needs in changes) changes[option.name] = undefined;
  }
  change(changes);
}

/** Half a date or pattern is a faulty one, so the text counts only once it is left or entered. */
export function WholeTextField(props: {
  label: string;
  hint?: string;
  placeholder?: string;
  value: string | undefined;
  onChange: (text: string | undefined) => void;
}): VNode {
  return (
    <Field label={props.label} hint={props.hint}>
      {(linked): VNode => (
        <input
          {...linked}
          key={props.value}
          spellcheck={false}
          placeholder={props.placeholder}
          defaultValue={props.value ?? ""}
          onChange={(event): void => props.onChange(event.currentTarget.value.trim() || undefined)}
        />
      )}
    </Field>
  );
}

interface Wording {
  /** Default: the option's help. Empty for none. */
  hint?: string;
  placeholder?: string;
}

const typesFor: Partial<Record<OptionName, ("number" | "date")[]>> = {
  weight: ["number"],
  prefer: ["number", "date"],
  dateColumn: ["date", "number"],
};

function controlFor(option: OptionInfo, wording: Wording): VNode | null {
  const { name, kind, title: label, takes, choices, usual } = option;
  const { hint = asSentence(option.help), placeholder = usual?.toString() } = wording;
  const value = settingOf(name);
  const onChange = (changed: unknown): void => setOption(name, changed);
  if (kind === "flag") {
    return (
      <Checkbox
        label={label}
        value={value === true}
        onChange={(on): void => onChange(on || undefined)}
      />
    );
  }
  const shared = { label, hint: hint || undefined, onChange };
  if (kind === "number") {
    const range = {
      min: option.least,
      max: option.most,
      step: option.whole ? 1 : ("any" as const),
    };
    return <NumberField {...shared} {...range} placeholder={placeholder} value={value as number} />;
  }
  if (kind !== "word") return null;
  if (takes === "column") {
    return (
      <ColumnField {...shared} types={typesFor[name]} none={placeholder} value={value as string} />
    );
  }
  if (!choices)
    return <WholeTextField {...shared} placeholder={placeholder} value={value as string} />;
  const words = [...new Set(["auto", ...choices])];
  return (
    <SelectField
      {...shared}
      value={(value as string) ?? "auto"}
      choices={words.map((word) => [word, choiceWords[word] ?? word])}
      onChange={(word): void => onChange(word === "auto" ? undefined : word)}
    />
  );
}

/** Nothing where the option has no use now. One that is set always shows, so it cannot act unseen. */
export function OptionField({ name, ...wording }: { name: OptionName } & Wording): VNode | null {
  const option = optionCalled(name);
  const hasUse =
    methodTakes(methodInUse.value, option) &&
    (!option.needs || settingOf(option.needs) !== undefined);
  return hasUse || settingOf(name) !== undefined ? controlFor(option, wording) : null;
}

/** The section's plain options, apart from those that have a control elsewhere. */
export function SectionFields({
  section,
  but = [],
}: {
  section: string;
  but?: OptionName[];
}): VNode {
  const options = optionTable.filter(
    (option) => option.section === section && !but.includes(option.name),
  );
  return (
    <>
      {options.map(({ name }) => (
        <OptionField key={name} name={name} />
      ))}
    </>
  );
}
