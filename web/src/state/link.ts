// The address carries an example and its settings, so that a class sees the same draw.
import {
  InputError,
  migrateSettings,
  type OptionInfo,
  optionTable,
  type SampleSettings,
} from "#api";
import type { ExampleRun } from "./opening.js";
import type { Parameters } from "./route.js";
import type { Run } from "./workspace.js";

/** The first release's links name no version. */
const version = "2";

/** How each kind of option is read from its text. The engine checks the values. */
const parsers: Partial<Record<OptionInfo["kind"], (text: string) => unknown>> = {
  number: Number,
  flag: (text) => text === "true",
  word: String,
  words: (text) => (text.includes(",") ? text.split(",") : text),
  shares: String,
};

function fitsAddress([name, value]: [string, unknown]): boolean {
  const kind = optionTable.find((option) => option.name === name)?.kind;
  if (kind === "words") return ![value].flat().some((word) => String(word).includes(","));
  return kind !== undefined && kind in parsers && typeof value !== "object";
}

type Linked = Pick<Run, "loaded" | "metadata" | "settings" | "ownList">;

/** False where the user's own files are needed, or choices too large for an address. */
export function isLinkable({ loaded: { source }, metadata, settings, ownList }: Linked): boolean {
  const hasOwnFile = ownList || source.taxonomy || (metadata?.content && !metadata.isExample);
  if (!source.example || hasOwnFile || source.options?.from) return false;
  return Object.entries(settings).every(fitsAddress);
}

export function linkOf(run: Linked, drawNumber = 0): Parameters | undefined {
  if (!isLinkable(run)) return undefined;
  const { example, options: { clade } = {} } = run.loaded.source;
  const given = {
    v: version,
    example,
    [typeof clade === "number" ? "node" : "clade"]: clade,
    ...run.settings,
    draw: drawNumber > 0 ? drawNumber + 1 : undefined,
  };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

function settingsOf(link: Parameters): SampleSettings {
  return Object.fromEntries(
    optionTable.flatMap(({ name, kind }) => {
      const [parse, text] = [parsers[kind], link[name]];
      return parse && text && name !== "firstDraw" ? [[name, parse(text)]] : [];
    }),
  );
}

export function runOf(link: Parameters): ExampleRun {
  if (link.v !== undefined && link.v !== version) {
    throw new InputError(
      "This link is from a later release of phylodpp than this page.",
      "link-version",
    );
  }
  const given = settingsOf(link);
  const draw = Number(link.draw);
  const shown = {
    options: { clade: link.node ? Number(link.node) : link.clade },
    drawNumber: Number.isInteger(draw) && draw > 0 ? draw - 1 : 0,
  };
  // Without k, the example's own is taken, unless the limits per group decide it.
  if (link.v && given.maxPerGroup !== undefined)
    return { ...shown, settings: { k: undefined, ...given } };
  // With neither a seed nor a method, a link has no picks to repeat.
  if (link.v || (given.seed === undefined && !given.method)) return { ...shown, settings: given };
  const { settings, notices } = migrateSettings(given);
  const added = Object.entries(settings).filter(([name]) => !(name in given));
  return { ...shown, settings, notices, pinned: Object.fromEntries(added) };
}
