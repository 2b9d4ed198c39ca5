// A caller without types can misspell an option, which must not pass as if it had been honoured.
import * as v from "valibot";
import { InputError } from "./errors.js";

function faultOf(issue: v.BaseIssue<unknown>, what: string): InputError {
  // Of a union's alternatives, the one that got furthest tells what was meant.
  const inner = issue.issues?.find(({ path }) => path !== undefined);
  const steps = [...(issue.path ?? []), ...(inner?.path ?? [])];
  const option = steps.map(({ key }) => String(key)).join(".");
  const { expected, received } = inner ?? issue;
  if (expected === "never") {
    return new InputError(`${what}: there is no option "${option}".`, "unknown-option", { option });
  }
  const subject = option === "" ? what : `${what}: "${option}"`;
  const wanted = (expected ?? "another value")
    .replace(/^\((.*)\)$/, "$1")
    .replaceAll(" | ", " or ");
  const message = `${subject} must be ${wanted}, not ${received}.`;
  return new InputError(message, "bad-option", { option });
}

/** `value`, if it fits `schema`. `what` names it for the message, as in "The request". */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  what: string,
): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw faultOf(parsed.issues[0], what);
}
