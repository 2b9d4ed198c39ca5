// The address's hash holds the view and its parameters, as in #learn?step=2&seed=7.
import { computed, signal } from "@preact/signals";

export const views = ["sample", "learn", "kernels"] as const;
export type View = (typeof views)[number];
export type Parameters = Record<string, string | undefined>;

function readHash(): { view: View; parameters: Parameters } {
  const [name, query] = location.hash.slice(1).split("?");
  return {
    view: views.find((known) => known === name) ?? "sample",
    parameters: Object.fromEntries(new URLSearchParams(query)),
  };
}

const route = signal(readHash());
addEventListener("hashchange", () => {
  route.value = readHash();
});

export const view = computed(() => route.value.view);
export const parameters = computed(() => route.value.parameters);

/** Each view's last address, so that coming back finds it as it was left. */
export const lastHashes = signal<Partial<Record<View, string>>>({});
route.subscribe((current) => {
  lastHashes.value = { ...lastHashes.peek(), [current.view]: location.hash };
});

/** Changes the current view's parameters; undefined removes one. Never put a user's data here. */
export function setParameters(
  changes: Record<string, string | number | undefined>,
  { replace = false } = {},
): void {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries({ ...(!replace && parameters.peek()), ...changes })) {
    if (value !== undefined) query.set(name, String(value));
  }
  history.replaceState(null, "", `#${view.peek()}?${query}`.replace(/\?$/, ""));
  route.value = readHash();
}
