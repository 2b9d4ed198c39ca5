// What passes between the page and its workers.
import { transferHandlers } from "comlink";
import { InputError, type OnProgress } from "#api";

/** Stands for a value that the worker holds, or for a file that it fetches through a `PieceReader`. */
export type Placeholder = { $kept: number } | { $stream: MessagePort };

/** Gives a file's bytes from `start` on, a piece at a time; none at its end. */
export type PieceReader = (start: number) => Promise<Uint8Array>;

type SentError = Pick<Error, "message" | "stack"> & Partial<Pick<InputError, "code" | "fields">>;

/** Comlink's own handler drops an error's class, code and fields. Both sides call this. */
export function keepErrorsWhole(): void {
  const usual = transferHandlers.get("throw");
  transferHandlers.set("throw", {
    canHandle: (value): value is { value: unknown } => usual?.canHandle(value) === true,
    serialize({ value }: { value: unknown }): [SentError, Transferable[]] {
      const { message, stack } = value instanceof Error ? value : new Error(String(value));
      const known = value instanceof InputError && { code: value.code, fields: value.fields };
      return [{ message, stack, ...known }, []];
    },
    deserialize({ message, stack, code, fields }: SentError): never {
      const error = code ? new InputError(message, code, fields) : new Error(message);
      throw Object.assign(error, { stack });
    },
  });
}

/** A worker is told by its name. */
export type EngineKind = "light" | "full";

/** A function of the API, or a method of a kept value. */
export interface Target {
  name: string;
  owner?: number;
}

export interface WorkerService {
  call(target: Target, args: unknown[], onProgress?: OnProgress): Promise<unknown>;
  keep(id: number, target: Target, args: unknown[], onProgress?: OnProgress): Promise<void>;
  release(id: number): void;
  read(id: number, fields: string[]): unknown;
}

/** Marks the place of the progress callback among a call's arguments. */
export const progressSlot = "$progress";

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value?.constructor === Object;
}

/** Applies `swap` to each argument, and to the members of those that are plain objects or lists. */
export function swapArguments(
  args: unknown[],
  isSwapped: (value: unknown) => boolean,
  swap: (value: never) => unknown,
): Promise<unknown[]> {
  const one = (value: unknown): unknown => (isSwapped(value) ? swap(value as never) : value);
  return Promise.all(
    args.map(async (arg) => {
      if (isSwapped(arg)) return one(arg);
      if (Array.isArray(arg)) return arg.some(isSwapped) ? Promise.all(arg.map(one)) : arg;
      if (!isPlain(arg)) return arg;
      const members = Object.entries(arg).map(async ([key, value]) => [key, await one(value)]);
      return Object.fromEntries(await Promise.all(members));
    }),
  );
}

export function isPlaceholder(value: unknown): value is Placeholder {
  return isPlain(value) && ("$kept" in value || "$stream" in value);
}
