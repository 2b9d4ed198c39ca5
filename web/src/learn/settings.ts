// The lesson's settings live in the address, unless they are about the user's own tree.
import { batch, computed, signal } from "@preact/signals";
import { type Parameters, parameters, setParameters } from "../state/route.js";

/** Browsers refuse to change the address as often as a slider moves. */
const writeDelay = 200;

/** Changes that the address does not hold. */
const unwritten = signal<Parameters>({});
let timer: number | undefined;

export const showsOwnTree = signal(false);
export const settings = computed(() => ({ ...parameters.value, ...unwritten.value }));

function forget(): void {
  clearTimeout(timer);
  unwritten.value = {};
}
addEventListener("hashchange", () => {
  forget();
  showsOwnTree.value = false;
});

function write(): void {
  if (showsOwnTree.peek()) return;
  batch(() => {
    setParameters(unwritten.peek());
    forget();
  });
}

export function change(changes: Record<string, string | number | undefined>): void {
  const asText = Object.entries(changes).map(([name, value]) => [name, value?.toString()]);
  unwritten.value = { ...unwritten.peek(), ...Object.fromEntries(asText) };
  clearTimeout(timer);
  timer = setTimeout(write, writeDelay);
}

export function showOwnTree(shown: boolean): void {
  write();
  batch(() => {
    forget();
    showsOwnTree.value = shown;
  });
}

export function currentLink(): string {
  write();
  return location.href;
}

export interface WholeSetting {
  value: number;
  min: number;
  max: number;
  onChange: (value: number | undefined) => void;
}

/** Ready to spread on a field. A value out of range becomes the nearest one within it. */
export function wholeSetting(name: string, usual: number, min: number, max: number): WholeSetting {
  const given = Number(settings.value[name] || Number.NaN);
  const value = Math.max(min, Math.min(max, Number.isInteger(given) ? given : usual));
  return { value, min, max, onChange: (chosen): void => change({ [name]: chosen }) };
}

export const seedSetting = (): WholeSetting => wholeSetting("seed", 1, 0, Number.MAX_SAFE_INTEGER);
