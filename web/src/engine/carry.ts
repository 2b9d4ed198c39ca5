// Takes settings from one tree to a related one: a clade of it, the tree around it, or another tree
// of its file. This runs in a worker.
import type { Condition, Metadata, SampleSettings, TipChoice, Tree } from "#api";
import * as api from "#api";

type Clade = string | number;

export interface Move {
  from: Tree;
  to: Tree;
  /** Of the new tree. */
  metadata?: Metadata;
  /** Added to a node's number in the old tree, gives its number in the new. Absent if unrelated. */
  shift?: number;
  cladeNames: Record<string, string>;
}

const choiceWords = { keep: "kept", exclude: "excluded", only: "allowed", focal: "focal" } as const;
type ChoiceName = keyof typeof choiceWords;

function faultOf(attempt: () => unknown): api.InputError | undefined {
  try {
    return void attempt();
  } catch (error) {
    if (error instanceof api.InputError) return error;
    throw error;
  }
}

/** Node 0 for a clade that covers the whole new tree, and undefined for one outside it. */
function movedClade({ from, to, shift }: Move, clade: Clade): Clade | undefined {
  if (faultOf(() => api.findClade(shift === undefined ? to : from, clade))) return undefined;
  if (shift === undefined) return typeof clade === "string" ? clade : undefined;
  // By node, since a label may mean another clade in the new tree.
  const { node, end } = api.nodePlace(from, api.findClade(from, clade).node);
  return end + shift > 0 && node + shift < to.nodes ? Math.max(0, node + shift) : undefined;
}

const cladeWords = ({ cladeNames }: Move, clade: Clade): string =>
  cladeNames[clade] ?? (typeof clade === "number" ? `node ${clade}` : clade);

const conditionWords = ({ column, op = "=", value }: Condition): string =>
  `${column} ${op} ${value}`;

function carryChoice(
  move: Move,
  old: SampleSettings,
  name: ChoiceName,
  lost: string[],
): TipChoice | undefined {
  const { names = [], pattern, where = [], clades = [] } = old[name] ?? {};
  const stays = (isThere: boolean, words: string): boolean => {
    if (!isThere) lost.push(words);
    return isThere;
  };
  const matches = (exclude: TipChoice): boolean => {
    const request = {
      exclude,
      nameFields: old.nameFields,
      dateColumn: old.dateColumn,
      metadata: move.metadata,
    };
    const excluded = (): Int32Array => api.tipRoles(move.to, request).excluded;
    return !faultOf(excluded) && excluded().length > 0;
  };
  const carried = (clade: Clade): Clade[] => {
    const moved = movedClade(move, clade);
    // To keep or exclude the whole tree would leave nothing to choose.
    const isThere = moved !== undefined && (moved !== 0 || name === "only");
    return stays(isThere, cladeWords(move, clade)) ? [moved as Clade] : [];
  };
  const unmatched = new Set(api.matchNames(move.to, names).unmatched.map((each) => each.name));
  const parts = {
    names: names.filter((tip) => stays(!unmatched.has(tip), tip)),
    pattern: pattern && stays(matches({ pattern }), `pattern ${pattern}`) ? pattern : "",
    where: where.filter((rule) => stays(matches({ where: [rule] }), conditionWords(rule))),
    clades: clades.flatMap(carried),
  };
  const left = Object.entries(parts).filter(([, part]) => part.length > 0);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

/** Renames the groups that have a quota or share of their own. Those without a new name go. */
function withGroupNames(
  old: SampleSettings,
  rename: (name: string) => Clade | undefined,
): SampleSettings {
  const renamed = <Value>(
    byGroup: Record<string, Value> = {},
  ): Record<string, Value> | undefined => {
    const left = Object.entries(byGroup).filter(([name]) => rename(name) !== undefined);
    return left.length > 0
      ? Object.fromEntries(left.map(([name, value]) => [rename(name), value]))
      : undefined;
  };
  return {
    ...old,
    quotas: renamed(old.quotas),
    shares: typeof old.shares === "string" ? old.shares : renamed(old.shares),
  };
}

function carryCladeGroups(move: Move, old: SampleSettings, lost: string[]): SampleSettings {
  const moved = new Map<string, Clade>();
  for (const clade of old.groupClades ?? []) {
    const next = movedClade(move, clade);
    if (next) moved.set(String(clade), next);
    else lost.push(cladeWords(move, clade));
  }
  if (moved.size > 0)
    return { ...withGroupNames(old, (name) => moved.get(name)), groupClades: [...moved.values()] };
  const { groupClades, quotas, shares, minPerGroup, maxPerGroup, ...others } = old;
  return others;
}

/** Groups may be made of several columns, or computed, so the engine is asked which are gone. */
function carryColumnGroups(
  { to, metadata }: Move,
  old: SampleSettings,
  lost: string[],
): SampleSettings {
  const named = [old.quotas, typeof old.shares === "object" && old.shares].flatMap((byGroup) =>
    Object.keys(byGroup || {}),
  );
  const { groupBy, nameFields, dateColumn } = old;
  for (const name of new Set(named)) {
    const request = { groupBy, nameFields, dateColumn, metadata, quotas: { [name]: { min: 0 } } };
    if (faultOf(() => api.filterCounts(to, request))?.code === "unknown-group") lost.push(name);
  }
  return withGroupNames(old, (name) => (lost.includes(name) ? undefined : name));
}

function listed(what: string, words: string[]): string[] {
  const rest = words.length > 5 ? ` and ${words.length - 5} more` : "";
  return words.length > 0 ? [`${what} ${words.slice(0, 5).join(", ")}${rest}`] : [];
}

/** `dropped` says in words what has no place on the new tree. */
export function carrySettings(
  move: Move,
  old: SampleSettings,
): { settings: SampleSettings; dropped: string[] } {
  const lostGroups: string[] = [];
  const settings = (old.groupClades ? carryCladeGroups : carryColumnGroups)(move, old, lostGroups);
  const dropped: string[] = [];
  for (const name of Object.keys(choiceWords) as ChoiceName[]) {
    const lost: string[] = [];
    settings[name] = carryChoice(move, old, name, lost);
    dropped.push(...listed(choiceWords[name], lost));
  }
  if (!settings.exclude) settings.ignoreExcluded = undefined;
  if (!settings.focal) settings.context = settings.contextWithin = undefined;
  return { settings, dropped: [...dropped, ...listed("quotas for", lostGroups)] };
}
