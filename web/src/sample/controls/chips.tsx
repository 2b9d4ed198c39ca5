import type { VNode } from "preact";
import { Button } from "../../ui/buttons.js";

/** Chosen things, each with a button that takes it away. */
export function Chips<Item>(props: {
  items: Item[] | undefined;
  describe: (item: Item) => string;
  /** Undefined when none is left. */
  onChange: (items: Item[] | undefined) => void;
}): VNode | null {
  const { items, describe, onChange } = props;
  if (!items?.length) return null;
  const remove = (item: Item): void =>
    onChange(items.length > 1 ? items.filter((other) => other !== item) : undefined);
  return (
    <ul class="chips">
      {items.map((item) => (
        <li key={JSON.stringify(item)}>
          <span>{describe(item)}</span>
          <Button
            kind="quiet"
            icon="close"
            label={`Remove ${describe(item)}`}
            onClick={(): void => remove(item)}
          />
        </li>
      ))}
    </ul>
  );
}
