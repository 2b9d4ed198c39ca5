// What a view remembers while it is not shown. These values are part of the workspace: Undo brings
// them back, and a zip of the work can hold them.
import { type Signal, signal } from "@preact/signals";

interface Lifetime {
  /** It is about one tree, and starts afresh with the next. */
  perTree?: boolean;
  /** It is plain JSON, and goes into the zip. */
  saved?: boolean;
}

export type ViewValues = Record<string, unknown>;

const entries = new Map<string, Lifetime & { initial: unknown; held: Signal<unknown> }>();
/** Restored for views whose code has not been loaded yet. */
let unclaimed: ViewValues = {};

/** Call it once, at the top of a module. Replace the value; never change it in place. */
export function lasting<Value>(
  name: string,
  initial: Value,
  lifetime: Lifetime = {},
): Signal<Value> {
  const { [name]: restored = initial, ...others } = unclaimed;
  unclaimed = others;
  const held = signal(restored as Value);
  entries.set(name, { ...lifetime, initial, held });
  return held;
}

/** The values that differ from their initial ones. */
export function viewValues(isWanted: (lifetime: Lifetime) => unknown = () => true): ViewValues {
  const changed = [...entries]
    .filter(([, entry]) => isWanted(entry) && entry.held.peek() !== entry.initial)
    .map(([name, { held }]) => [name, held.peek()]);
  return {
    ...(isWanted({ saved: true, perTree: true }) ? unclaimed : {}),
    ...Object.fromEntries(changed),
  };
}

/** Those that `values` lacks start afresh. */
export function setViewValues(values: ViewValues): void {
  unclaimed = Object.fromEntries(Object.entries(values).filter(([name]) => !entries.has(name)));
  for (const [name, { held, initial }] of entries) {
    held.value = Object.hasOwn(values, name) ? values[name] : initial;
  }
}

const kindOf = (value: unknown): string => (Array.isArray(value) ? "list" : typeof value);

/** The present values, with the saved ones as a zip has them. One of another kind is passed over. */
export function savedValues(zipped: ViewValues): ViewValues {
  const fitting = Object.entries(zipped).filter(([name, value]) => {
    const entry = entries.get(name);
    return !entry || (entry.saved && ["undefined", kindOf(value)].includes(kindOf(entry.initial)));
  });
  return {
    ...viewValues(({ saved, perTree }) => !saved && !perTree),
    ...Object.fromEntries(fitting),
  };
}
