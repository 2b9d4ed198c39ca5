// What each function of this folder accepts. The core checks the ranges.
import * as v from "valibot";
import { checked } from "../checked.js";

export const aNumber = v.optional(v.number());
export const aFlag = v.optional(v.boolean());
export const aText = v.optional(v.string());
export const anObject = v.union([v.string(), v.number()]);

export function checkedOptions<Entries extends v.ObjectEntries>(
  entries: Entries,
  options: unknown,
): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
  return checked(v.strictObject(entries), options, "The options");
}
