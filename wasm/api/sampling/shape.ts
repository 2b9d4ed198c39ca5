// The shape of a request, from the table of options. Whether the values make sense, the core checks.
import * as v from "valibot";
import { comparisons, type OptionInfo, optionTable, type SampleRequest } from "./types.js";

const text = v.optional(v.string());
const number = v.optional(v.number());
const cell = v.union([v.string(), v.number()]);
const clades = v.array(cell);
const conditions = v.array(
  v.strictObject({
    column: v.string(),
    op: v.optional(v.picklist(comparisons)),
    value: v.union([v.string(), v.number(), v.array(cell)]),
  }),
);

const shapeOfKind: Record<OptionInfo["kind"], v.GenericSchema> = {
  number: v.number(),
  flag: v.boolean(),
  word: v.string(),
  words: v.union([v.string(), v.array(v.string())]),
  tips: v.strictObject({
    names: v.optional(v.array(v.string())),
    pattern: text,
    where: v.optional(conditions),
    clades: v.optional(clades),
  }),
  conditions,
  clades,
  quotas: v.record(v.string(), v.strictObject({ min: number, max: number })),
  shares: v.union([v.string(), v.record(v.string(), v.number())]),
};

function shapeOf(options: readonly OptionInfo[], more = {}): v.GenericSchema<SampleRequest> {
  const entries = options.map(({ name, kind }) => [name, v.optional(shapeOfKind[kind])]);
  return v.strictObject({ ...Object.fromEntries(entries), ...more });
}

export const savedOptions = optionTable.filter(({ section }) => section !== "workers");
export const settingsShape = shapeOf(savedOptions);
export const requestShape = shapeOf(optionTable, { metadata: v.optional(v.unknown()) });
