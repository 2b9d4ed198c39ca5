export type ErrorFields = Record<string, string | number>;

/** Bad input or an impossible request. The message names cause and place, and is fit to show. */
export class InputError extends Error {
  override name = "InputError";

  /** Programs tell errors apart by `code`, and find the values that it concerns in `fields`. */
  constructor(
    message: string,
    readonly code: string = "bad-input",
    readonly fields: ErrorFields = {},
  ) {
    super(message);
  }

  /** The same fault, said of one file. */
  inFile(file: string): InputError {
    return new InputError(`${file}: ${this.message}`, this.code, { ...this.fields, file });
  }
}

/** What to tell the user. Anything but an `InputError` is a bug, and is called one. */
export function describeError(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const cause = error instanceof Error ? error.message : String(error);
  return `This is a bug in phylodpp, not a fault in your input. Please report it: ${cause}`;
}
