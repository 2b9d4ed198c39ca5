// The address carries an example and its settings, so that a class sees the same draw.
import type { SampleSettings } from "phylodpp";
import type { Parameters } from "../state/route.js";
import type { Run } from "./state.js";

const numbers = ["k", "seed", "draws", "steps", "strength", "radius", "minPerGroup", "maxPerGroup"];
const words = ["method", "kernel", "weight", "groupBy"];

/** Undefined where the run needs the user's own files, or choices too large for an address. */
export function linkOf({ loaded, metadata, settings, ownList }: Run): Parameters | undefined {
  const { example, options } = loaded.source;
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const fits = given.every(([name]) => numbers.includes(name) || words.includes(name));
  const hasOwnTable = metadata?.content && !metadata.isExample;
  if (!example || !fits || ownList || hasOwnTable) return undefined;
  const parameters = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  return { example, ...(options?.clade && { clade: options.clade }), ...parameters };
}

/** The engine checks the values. */
export function settingsOf(parameters: Parameters): SampleSettings {
  const read = (names: string[], parse: (text: string) => unknown): [string, unknown][] =>
    names.flatMap((name) => (parameters[name] ? [[name, parse(parameters[name])]] : []));
  return Object.fromEntries([...read(numbers, Number), ...read(words, String)]);
}
