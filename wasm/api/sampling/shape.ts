// A caller without types can misspell a setting, which must not pass as if it had been honoured.
import { InputError } from "../errors.js";
import { counted, inQuotes } from "../formats/wording.js";
import type { Tree } from "../tree.js";
import type { Quota, SampleRequest, TipChoice } from "./types.js";

const requestFields = [
  ...(["k", "method", "kernel", "seed", "draws", "firstDraw", "steps", "strength"] as const),
  ...([
    "radius",
    "binary",
    "lengths",
    "balance",
    "keep",
    "exclude",
    "ignoreExcluded",
    "metadata",
    "weight",
  ] as const),
  ...(["groupBy", "groupClades", "minPerGroup", "maxPerGroup", "quotas"] as const),
];

function checkFields<Shape>(value: Shape, what: string, known: (keyof Shape & string)[]): void {
  if (value === undefined) return;
  const choices = known.join(", ");
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new InputError(`${what} must be an object, with any of: ${choices}.`);
  }
  const unknown = Object.keys(value as object).find((key) => !(known as string[]).includes(key));
  if (unknown !== undefined) {
    throw new InputError(`${what} has no field ${inQuotes(unknown)}. Choose from: ${choices}.`);
  }
}

function checkChoice(choice: TipChoice | undefined, what: string): void {
  checkFields(choice as TipChoice, what, ["names", "pattern", "where", "clades"]);
  for (const part of ["names", "where", "clades"] as const) {
    if (!Array.isArray(choice?.[part] ?? [])) {
      throw new InputError(`${what}.${part} must be an array.`);
    }
  }
}

export function checkShape(tree: Tree, request: SampleRequest): void {
  checkFields(request, "The request", requestFields);
  checkChoice(request.keep, "keep");
  checkChoice(request.exclude, "exclude");
  for (const [group, quota] of Object.entries(request.quotas ?? {})) {
    checkFields<Quota>(quota, `The quota of ${inQuotes(group)}`, ["min", "max"]);
  }
  const tips = request.metadata?.rowOfTip?.length;
  if (request.metadata && tips !== tree.tips) {
    const other = tips === undefined ? "" : `, not for one of ${counted(tips, "tip")}`;
    throw new InputError(`The metadata must come from readMetadata for this tree${other}.`);
  }
}
