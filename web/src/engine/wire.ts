// What passes between the page and its workers.

/** Stands for a value that the worker holds, or for a file's content. */
export type Placeholder = { $kept: number } | { $bytes: Blob } | { $stream: Blob };

/** A function of the API, or a method of a kept value. */
export interface Target {
  name: string;
  owner?: number;
}

export interface WorkerService {
  call(target: Target, args: unknown[], onProgress?: (share: number) => void): Promise<unknown>;
  keep(id: number, target: Target, args: unknown[]): Promise<void>;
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
  return isPlain(value) && ("$kept" in value || "$bytes" in value || "$stream" in value);
}
