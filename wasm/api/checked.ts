// A caller without types can misspell an option, which must not pass as if it had been honoured.
import * as v from "valibot";
import { InputError } from "./errors.js";

const kindWords: Record<string, string> = {
  Object: "an object",
  Array: "an array",
  string: "text",
  number: "a number",
  boolean: "true or false",
};

function faultOf(issue: v.BaseIssue<unknown>, what: string): InputError {
  // Of a union's alternatives, the one that got furthest tells what was meant.
  const inner = issue.issues?.find(({ path }) => path !== undefined);
  const steps = [...(issue.path ?? []), ...(inner?.path ?? [])];
  let { expected, received } = inner ?? issue;
  // valibot takes an array for an object whose first field is unknown.
  if (expected === "never" && Array.isArray(steps.at(-1)?.input)) {
    [expected, received] = ["Object", "Array"];
    steps.pop();
  }
  const option = steps.map(({ key }) => String(key)).join(".");
  if (expected === "never") {
    return new InputError(`${what}: there is no option "${option}".`, "unknown-option", { option });
  }
  const fault = (words: string): InputError =>
    new InputError(`${what}${option && `: ${option}`} ${words}.`, "bad-option", { option });
  if (received === "undefined" && option !== "") return fault("is missing");
  const choices = (expected ?? "another value").replace(/^\((.*)\)$/, "$1").split(" | ");
  const wanted = choices.map((choice) => kindWords[choice] ?? choice).join(" or ");
  return fault(`must be ${wanted}, not ${kindWords[received] ?? received}`);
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
