import type { ComponentChildren, VNode } from "preact";
import { useId, useRef } from "preact/hooks";

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

interface Control<Value> extends Labelled {
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

/** A value and the words for it. */
export type Choice<Value extends string> = readonly [Value, string];

interface Choosing<Value extends string> extends Control<Value> {
  choices: readonly Choice<Value>[];
}

interface Range {
  min?: number;
  max?: number;
  step?: number | "any";
}

type Linked = { id: string; "aria-describedby"?: string };

export function Field(props: Labelled & { children: (linked: Linked) => VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-describedby": props.hint ? `${id}-hint` : undefined })}
      {props.hint && (
        <p class="hint" id={`${id}-hint`}>
          {props.hint}
        </p>
      )}
    </div>
  );
}

/** An empty field is undefined. */
export function NumberField(
  props: Control<number | undefined> & Range & { placeholder?: string },
): VNode {
  const { label, hint, value, onChange, ...rest } = props;
  return (
    <Field label={label} hint={hint}>
      {(linked): VNode => (
        <input
          {...linked}
          {...rest}
          type="number"
          // Writing an equal number back would turn a half-typed "0.0" into "0".
          ref={(input): void => {
            if (input && !Object.is(input.valueAsNumber, value ?? Number.NaN)) {
              input.value = String(value ?? "");
            }
          }}
          onInput={({ currentTarget: input }): void =>
            onChange(input.value === "" ? undefined : input.valueAsNumber)
          }
        />
      )}
    </Field>
  );
}

export function TextField(
  props: Control<string> & { placeholder?: string; rows?: number; autofocus?: boolean },
): VNode {
  const { label, hint, onChange, rows, ...rest } = props;
  const shared = {
    ...rest,
    spellcheck: false,
    onInput: (event: Event): void => onChange((event.target as HTMLInputElement).value),
  };
  return (
    <Field label={label} hint={hint}>
      {(linked): VNode =>
        rows ? <textarea {...linked} {...shared} rows={rows} /> : <input {...linked} {...shared} />
      }
    </Field>
  );
}

export function SelectField<Value extends string>(props: Choosing<Value>): VNode {
  return (
    <Field label={props.label} hint={props.hint}>
      {(linked): VNode => (
        <select
          {...linked}
          value={props.value}
          disabled={props.disabled}
          onChange={(event): void => props.onChange(event.currentTarget.value as Value)}
        >
          {props.choices.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/**
 * A menu that acts on a choice and goes back to its label. On a closed menu the arrow and letter
 * keys only move through the choices, and Enter takes one.
 */
export function ActionMenu<Value extends string>(props: {
  label: string;
  /** Default: the label. */
  prompt?: string;
  choices: readonly Choice<Value>[];
  onPick: (value: Value) => void;
}): VNode {
  const isKeyAtWork = useRef(false);
  // A closed menu changes within the key's own event. A choice from the open list comes later.
  const noteKey = (): void => {
    isKeyAtWork.current = true;
    setTimeout(() => {
      isKeyAtWork.current = false;
    });
  };
  const take = (menu: HTMLSelectElement): void => {
    const { value } = menu;
    menu.value = "";
    if (value) props.onPick(value as Value);
  };
  return (
    <select
      aria-label={props.label}
      onKeyDown={(event): void => {
        const menu = event.currentTarget;
        if (event.key === "Escape") menu.value = "";
        if (event.key === "Enter" && menu.value) {
          event.preventDefault();
          take(menu);
        }
        if (event.key !== "Enter") noteKey();
      }}
      onKeyPress={(event): void => {
        if (event.key !== "Enter") noteKey();
      }}
      onChange={({ currentTarget: menu }): void => {
        if (!isKeyAtWork.current) take(menu);
      }}
      onBlur={({ currentTarget: menu }): void => {
        menu.value = "";
      }}
    >
      <option value="">{props.prompt ?? props.label}…</option>
      {props.choices.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
}

/** `shown` replaces the number beside the slider. */
export function SliderField(props: Control<number> & Range & { shown?: string }): VNode {
  const { label, hint, onChange, shown, ...rest } = props;
  return (
    <Field label={label} hint={hint}>
      {(linked): VNode => (
        <div class="slider">
          <input
            {...linked}
            {...rest}
            type="range"
            aria-valuetext={shown}
            onInput={(event): void => onChange(event.currentTarget.valueAsNumber)}
          />
          <span>{shown ?? props.value}</span>
        </div>
      )}
    </Field>
  );
}

export function Checkbox(props: Omit<Control<boolean>, "hint">): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        disabled={props.disabled}
        onChange={(event): void => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** A few choices side by side. The label is for screen readers. */
export function Segmented<Value extends string>(
  props: Omit<Choosing<Value>, "hint"> & { look?: "segmented" | "tabs" },
): VNode {
  const name = useId();
  return (
    <div class={props.look ?? "segmented"} role="radiogroup" aria-label={props.label}>
      {props.choices.map(([value, words]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            disabled={props.disabled}
            onChange={(): void => props.onChange(value)}
          />
          {words}
        </label>
      ))}
    </div>
  );
}
