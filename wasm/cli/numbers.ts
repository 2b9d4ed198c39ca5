import { InvalidArgumentError } from "commander";

/** Reads an option's value. Whether the number makes sense is the API's to say. */
export function parseNumber(text: string): number {
  const number = Number(text);
  if (text.trim() === "" || !Number.isFinite(number)) {
    throw new InvalidArgumentError("It is not a number.");
  }
  return number;
}
