// Takes settings from one tree to a related one: a clade of it, the tree around it, or another tree
// of its file. This runs in a worker.
import type { Metadata, SampleSettings, TipChoice, Tree } from "phylodpp";
import * as api from "phylodpp";

type Clade = string | number;

export interface Carried {
  settings: SampleSettings;
  /** What has no place on the new tree, in words. */
  dropped: string[];
}

export interface Move {
  from: Tree;
  to: Tree;
  /** Of the new tree. */
  metadata?: Metadata;
  /** Added to a node's number in the old tree, gives its number in the new. Absent if unrelated. */
  shift?: number;
  cladeNames: Record<string, string>;
}

const choices = { keep: "kept", exclude: "excluded", only: "allowed", focal: "focal" } as const;
type ChoiceName = keyof typeof choices;

function unlessRefused<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof api.InputError) return undefined;
    throw error;
  }
}

function some(words: string[]): string {
  const rest = words.length > 5 ? ` and ${words.length - 5} more` : "";
  return `${words.slice(0, 5).join(", ")}${rest}`;
}

/** Undefined for a clade that lies outside the new tree, or covers all of it. */
function movedClade({ from, to, shift }: Move, clade: Clade): Clade | undefined {
  if (shift === undefined) {
    return typeof clade === "string" && unlessRefused(() => api.findClade(to, clade))
      ? clade
      : undefined;
  }
  // By node, since a label may mean another clade in the new tree.
  const node = (unlessRefused(() => api.findClade(from, clade))?.node ?? Number.NaN) + shift;
  return node > 0 && node < to.nodes ? node : undefined;
}

const cladeWords = ({ cladeNames }: Move, clade: Clade): string =>
  cladeNames[clade] ?? (typeof clade === "number" ? `node ${clade}` : clade);

function carryChoice(move: Move, choice: TipChoice, lost: string[]): TipChoice | undefined {
  const matches = (part: TipChoice): boolean =>
    (unlessRefused(() => api.chooseTips(move.to, part, move.metadata))?.length ?? 0) > 0;
  const sift = <Item>(
    items: Item[] | undefined,
    stays: (item: Item) => boolean,
    words: (item: Item) => string,
  ): Item[] => (items ?? []).filter((item) => stays(item) || void lost.push(words(item)));
  const unmatched = new Set(
    api.matchNames(move.to, choice.names ?? []).unmatched.map(({ name }) => name),
  );
  const parts = {
    names: sift(choice.names, (name) => !unmatched.has(name), String),
    pattern: sift(
      choice.pattern ? [choice.pattern] : [],
      (pattern) => matches({ pattern }),
      (pattern) => `pattern ${pattern}`,
    ).join(),
    where: sift(
      choice.where,
      (rule) => matches({ where: [rule] }),
      ({ column, value }) => `${column}: ${value}`,
    ),
    clades: sift(
      choice.clades,
      (clade) => movedClade(move, clade) !== undefined,
      (clade) => cladeWords(move, clade),
    ).map((clade) => movedClade(move, clade)),
  };
  const left = Object.entries(parts).filter(([, part]) => part.length > 0);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

function carryCladeGroups(
  move: Move,
  { groupClades = [], quotas }: SampleSettings,
  lost: string[],
): SampleSettings {
  const moved = new Map<string, Clade>();
  for (const clade of groupClades) {
    const next = movedClade(move, clade);
    if (next === undefined) lost.push(cladeWords(move, clade));
    else moved.set(String(clade), next);
  }
  if (moved.size === 0) {
    return {
      groupClades: undefined,
      quotas: undefined,
      minPerGroup: undefined,
      maxPerGroup: undefined,
    };
  }
  const left = Object.entries(quotas ?? {}).flatMap(([name, quota]) =>
    moved.has(name) ? [[moved.get(name), quota]] : [],
  );
  return {
    groupClades: [...moved.values()],
    quotas: left.length > 0 ? Object.fromEntries(left) : undefined,
  };
}

function carryColumnGroups(
  { to, metadata }: Move,
  { groupBy, quotas }: SampleSettings,
  lost: string[],
): SampleSettings {
  if (typeof groupBy !== "string" || !quotas) return {};
  const isPresent = (value: string): boolean =>
    unlessRefused(() => api.chooseTips(to, { where: [{ column: groupBy, value }] }, metadata))
      ?.length !== 0;
  const left = Object.entries(quotas).filter(([name]) => isPresent(name) || void lost.push(name));
  return { quotas: left.length > 0 ? Object.fromEntries(left) : undefined };
}

export function carrySettings(move: Move, old: SampleSettings): Carried {
  const settings: SampleSettings & Partial<Record<ChoiceName, TipChoice>> = { ...old };
  const dropped: string[] = [];
  for (const [name, word] of Object.entries(choices) as [ChoiceName, string][]) {
    const lost: string[] = [];
    const choice = settings[name];
    if (choice) settings[name] = carryChoice(move, choice, lost);
    if (lost.length > 0) dropped.push(`${word} ${some(lost)}`);
  }
  if (!settings.exclude) settings.ignoreExcluded = undefined;
  const lostGroups: string[] = [];
  Object.assign(
    settings,
    (old.groupClades ? carryCladeGroups : carryColumnGroups)(move, old, lostGroups),
  );
  if (lostGroups.length > 0) dropped.push(`quotas for ${some(lostGroups)}`);
  return { settings, dropped };
}
