// Each step's settings last while the page is open. The address shows them, unless they are about
// the user's own tree.
import { computed } from "@preact/signals";
import { lasting } from "../state/lasting.js";
import { arrival, type Parameters, parameters, setParameters, view } from "../state/route.js";
import { loaded } from "../state/workspace.js";
import { stepOf } from "./steps.js";

/** Browsers refuse to change the address as often as a slider moves. */
const writeDelay = 200;

type ByStep = Record<string, Parameters | undefined>;

const onExamples = lasting<ByStep>("learn.examples", {}, { saved: true });
const onOwnTree = lasting<ByStep>("learn.own", {}, { saved: true, perTree: true });
export const wantsOwnTree = lasting("learn.wantsOwnTree", false, { saved: true });

export const step = computed(() => stepOf(parameters.value));

export const ownTreeFits = computed(() => {
  const { limits } = step.value;
  const { tips = 0, nodes = 0 } = loaded.value?.summary ?? {};
  return (
    limits !== undefined && tips > 1 && tips <= limits.tips && nodes <= (limits.nodes ?? nodes)
  );
});

export const showsOwnTree = computed(() => wantsOwnTree.value && ownTreeFits.value);

const store = (): typeof onExamples => (showsOwnTree.value ? onOwnTree : onExamples);

export const settings = computed((): Parameters => store().value[step.value.id] ?? {});

/** The last address that we wrote. Coming back by it must not undo a change made since. */
let written: string | undefined;

function write(): void {
  if (view.peek() !== "learn") return;
  const shown = showsOwnTree.peek() ? {} : settings.peek();
  setParameters({ step: step.peek().id, ...shown }, { replace: true });
  written = location.hash;
}

/** A link brings settings of its own. A tab, and Back, find the step as it was left. */
function followAddress({ isRevisit }: { isRevisit: boolean }): void {
  if (view.peek() !== "learn") return;
  const { step: _, ...given } = parameters.peek();
  const { id } = step.peek();
  const isKnown = onExamples.peek()[id] !== undefined && (isRevisit || location.hash === written);
  if (isKnown || Object.keys(given).length === 0) return;
  onExamples.value = { ...onExamples.peek(), [id]: given };
  if (ownTreeFits.peek()) wantsOwnTree.value = false;
}

let timer: number | undefined;

function writeSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(write, writeDelay);
}

arrival.subscribe(followAddress);
for (const source of [arrival, settings, showsOwnTree]) source.subscribe(writeSoon);

export function change(changes: Record<string, string | number | undefined>): void {
  const asText = Object.entries(changes).map(([name, value]) => [name, value?.toString()]);
  const changed = { ...settings.peek(), ...Object.fromEntries(asText) };
  store().value = { ...store().peek(), [step.peek().id]: changed };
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

/** The tips that the user has clicked. The address counts them from 1. */
export function tipsSetting(count: number, usual = ""): [number[], (tip: number) => void] {
  const listed = (settings.value.tips ?? usual).split("-").map(Number);
  const tips = [...Array(count).keys()].filter((tip) => listed.includes(tip + 1));
  const toggle = (tip: number): void => {
    const next = tips.includes(tip) ? tips.filter((other) => other !== tip) : [...tips, tip];
    change({ tips: next.map((member) => member + 1).join("-") });
  };
  return [tips, toggle];
}
