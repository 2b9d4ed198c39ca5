// How the values of options are written on a command line.
import { InvalidArgumentError } from "commander";
import type { Condition, Quota } from "../api/sampling/types.js";

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/s, "$2");

/** `COLUMN OP VALUE`, `COLUMN in A,B` or `COLUMN not in A,B`. */
export function parseCondition(text: string): Condition {
  const [, column, op, value] = /^([^=<>]+?)(<=|>=|!=|==|=|<|>)(.*)$/s.exec(text) ?? [];
  if (column !== undefined && value !== undefined) {
    return { column: unquoted(column), op: op?.replace("==", "=") as "=", value: unquoted(value) };
  }
  const [, name, not, list] = /^(.+?) (not )?in (.+)$/s.exec(text) ?? [];
  if (name === undefined || list === undefined) {
    throw new InvalidArgumentError(
      "Write it as COLUMN=VALUE, 'COLUMN >= VALUE' or 'COLUMN in A,B'.",
    );
  }
  const values = list.match(/\s*"[^"]*"|[^,]+/g) ?? [];
  return { column: unquoted(name), op: not ? "!=" : "=", value: values.map(unquoted) };
}

/** Among tips to keep or exclude, a plain COLUMN=VALUE asks for the cell exactly as written. */
export function parseChoiceCondition(text: string): Condition {
  const [, column, value] = /^([^=<>]*[^=<>! ])=(?!=)(.*)$/s.exec(text) ?? [];
  return column !== undefined && value !== undefined ? { column, value } : parseCondition(text);
}

export function parseQuota(
  text: string,
  earlier: Record<string, Quota> = {},
): Record<string, Quota> {
  const [, group, min, max] = /^(.+)=(\d*):(\d*)$/s.exec(text) ?? [];
  if (group === undefined) {
    throw new InvalidArgumentError("Write it as GROUP=MIN:MAX, GROUP=MIN: or GROUP=:MAX.");
  }
  if (Object.hasOwn(earlier, group))
    throw new InvalidArgumentError("That group already has limits.");
  return {
    ...earlier,
    [group]: { min: min ? Number(min) : undefined, max: max ? Number(max) : undefined },
  };
}

export function onePattern(text: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give one pattern: join them with |.");
  return text;
}

/** Collects what `parse` makes of each use of an option. */
export function repeatable<Item>(
  parse: (text: string) => Item,
): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
