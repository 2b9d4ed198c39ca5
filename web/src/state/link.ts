// The address carries an example and its settings, so that a class sees the same draw.
import type { ExampleRun } from "./opening.js";
import type { Parameters } from "./route.js";
import type { Run } from "./workspace.js";

const numbers = ["k", "seed", "draws", "steps", "strength", "radius", "minPerGroup", "maxPerGroup"];
const words = ["method", "kernel", "lengths", "weight", "groupBy"];

type Linked = Pick<Run, "loaded" | "metadata" | "settings" | "ownList">;

/** False where the user's own files are needed, or choices too large for an address. */
export function isLinkable({ loaded, metadata, settings, ownList }: Linked): boolean {
  const hasOwnTable = metadata?.content && !metadata.isExample;
  const fits = Object.keys(settings).every(
    (name) => numbers.includes(name) || words.includes(name),
  );
  return loaded.source.example !== undefined && fits && !ownList && !hasOwnTable;
}

export function linkOf(run: Linked, drawNumber = 0): Parameters | undefined {
  if (!isLinkable(run)) return undefined;
  const { example, options: { clade } = {} } = run.loaded.source;
  const given = {
    example,
    [typeof clade === "number" ? "node" : "clade"]: clade,
    ...run.settings,
    draw: drawNumber > 0 ? drawNumber + 1 : undefined,
  };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/** The engine checks the values. */
export function runOf(link: Parameters): ExampleRun {
  const read = (names: string[], parse: (text: string) => unknown): [string, unknown][] =>
    names.flatMap((name) => (link[name] ? [[name, parse(link[name])]] : []));
  const draw = Number(link.draw);
  return {
    settings: Object.fromEntries([...read(numbers, Number), ...read(words, String)]),
    options: { clade: link.node ? (Number(link.node) as never) : link.clade },
    drawNumber: Number.isInteger(draw) && draw > 0 ? draw - 1 : 0,
  };
}
