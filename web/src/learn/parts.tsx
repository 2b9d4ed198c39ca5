// What the steps share.
import type { ComponentChildren, VNode } from "preact";
import type { Answer } from "../engine/use-answer.js";
import { Button } from "../ui/buttons.js";
import { NumberField } from "../ui/fields.js";
import { formatNumber } from "../ui/format.js";
import { Message } from "../ui/messages.js";
import { seedSetting, settings } from "./settings.js";

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Determinants and their ratios outgrow a line, and a double's exact digits. */
export function formatLarge(value: number): string {
  if (value < 1e9) return formatNumber(value);
  const [digits, power = ""] = value.toExponential(2).split("e+");
  return `${digits}·10${[...power].map((digit) => superscripts[Number(digit)]).join("")}`;
}

export function Answered<Value>(props: {
  answer: Answer<Value>;
  children: (value: Value) => ComponentChildren;
}): VNode {
  const { value, error, pending } = props.answer;
  return (
    <div class="answered" aria-busy={pending}>
      {error && <Message kind="error">{error}</Message>}
      {value !== undefined && props.children(value)}
      {value === undefined && pending && <div class="card waiting" />}
    </div>
  );
}

/** A step's heading and opening words, beside its settings. */
export function Lead(props: {
  heading: string;
  children: ComponentChildren;
  controls: ComponentChildren;
}): VNode {
  return (
    <div class="lead">
      <div class="stack tight">
        <h1>{props.heading}</h1>
        <p>{props.children}</p>
      </div>
      <div class="lead-controls">{props.controls}</div>
    </div>
  );
}

export function Card(props: {
  title: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

export function Readouts({ items }: { items: [label: string, value: string][] }): VNode {
  return (
    <dl class="readouts" aria-live="polite">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Key({ entries }: { entries: { title: string; color: string }[] }): VNode {
  return (
    <ul class="key">
      {entries.map(({ title, color }) => (
        <li key={title}>
          <span class="swatch" style={{ background: color }} />
          {title}
        </li>
      ))}
    </ul>
  );
}

export function SeedField(): VNode {
  const seed = seedSetting();
  const value = settings.value.seed ? seed.value : undefined;
  return (
    <div class="seed">
      <NumberField label="Seed" {...seed} value={value} placeholder={String(seed.value)} />
      <Button icon="plus" label="Next seed" onClick={(): void => seed.onChange(seed.value + 1)} />
    </div>
  );
}
