// The address's hash holds the view and its parameters, as in #learn?step=2&seed=7.
import { batch, computed, signal } from "@preact/signals";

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

/** Marks an entry of the history, so that coming back to it can be told from a new address. */
const visited = "visited";
history.replaceState(visited, "");

/** Changes when the user goes to an address, and not when the page writes one. */
export const arrival = signal({ isRevisit: false });

addEventListener("hashchange", () => {
  const isRevisit = history.state === visited;
  history.replaceState(visited, "");
  batch(() => {
    route.value = readHash();
    arrival.value = { isRevisit };
  });
});

export const view = computed(() => route.value.view);
export const parameters = computed(() => route.value.parameters);

/** Each view's last address, so that coming back finds it as it was left. Sample needs none. */
export const lastHashes = signal<Partial<Record<View, string>>>({});
route.subscribe((current) => {
  if (current.view === "sample") return;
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
  history.replaceState(
    visited,
    "",
    `#${view.peek()}?${query}`.replace(/\?$/, "").replaceAll("%2C", ","),
  );
  route.value = readHash();
}
