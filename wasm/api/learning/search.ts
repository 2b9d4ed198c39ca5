// Finding a gene, site, tree or tip by its name or a part of it.
import * as v from "valibot";
import { checked } from "../checked.js";
import { InputError } from "../errors.js";
import { inQuotes, listed } from "../formats/wording.js";
import { checkObjects, type Kernel, matchObjects, objectNames } from "./kernel.js";
import { anObject } from "./options.js";

export interface Found {
  index: number;
  name: string;
  /** Whether the text is the name, or whole words of it, as K00399 is of ko:K00399. */
  isWhole: boolean;
}

const isInWord = (letter: string): boolean => /[\p{L}\p{N}]/u.test(letter);

/** 0 for the name itself, 1 for whole words of it, 2 for any other part. */
function closeness(written: string, asked: string): number | undefined {
  if (written === asked) return 0;
  const [name, text] = [written.toLowerCase(), asked.toLowerCase()];
  let found: number | undefined;
  for (let at = name.indexOf(text); at >= 0; at = name.indexOf(text, at + 1)) {
    if (!isInWord(name.charAt(at - 1)) && !isInWord(name.charAt(at + text.length))) return 1;
    found = 2;
  }
  return found;
}

/** The objects whose names hold `text`, in any case. The closest come first. */
export function searchObjects(kernel: Kernel, text: string): Found[] {
  const wanted = checked(v.string(), text, "The text").trim();
  if (wanted === "") return [];
  const ranks: Found[][] = [[], [], []];
  for (const [index, name] of objectNames(kernel).entries()) {
    const rank = closeness(name, wanted);
    if (rank !== undefined) ranks[rank]?.push({ index, name, isWhole: rank < 2 });
  }
  return ranks.flat();
}

/** By number, by name, or by whole words that only one name has. */
export function findObject(kernel: Kernel, wanted: string | number): number {
  const object = checked(anObject, wanted, "The object");
  if (typeof object === "number") return checkObjects(kernel, [object])[0] as number;
  const [index = -1] = matchObjects(kernel, [object]);
  if (index >= 0) return index;
  const found = searchObjects(kernel, object);
  if (found[0]?.isWhole && !found[1]?.isWhole) return found[0].index;
  const help =
    found.length > 0
      ? `It is found in ${listed(found.map(({ name }) => inQuotes(name)))}.`
      : `The first is ${inQuotes(objectNames(kernel, [0]).join())}.`;
  throw new InputError(
    `${inQuotes(object)} is not the name of exactly one of the ${kernel.objects}. ${help}`,
    "unknown-object",
    { name: object },
  );
}
