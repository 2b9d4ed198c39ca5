// Running a job, and keeping in the worker what the next run can use again.
import type { Signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { InputError, type Kernel, type Metadata, type OnProgress } from "#api";
import { bytesOf, type Kept } from "../engine/client.js";
import { kernelEngine } from "../engine/kernel-engine.js";
import { Task } from "../engine/task.js";
import { inFile } from "../state/files.js";
import { lasting } from "../state/lasting.js";
import { type LoadedTree, openTree } from "../state/trees.js";
import { loaded } from "../state/workspace.js";
import { fileOf, type Source } from "./files.js";

export const engine = kernelEngine();
export const task = new Task([engine]);
// It may hold a copy of the workspace's tree, which would outlive it.
loaded.subscribe(() => engine.cancel());

/** Results on the page do not change from one visit to the next. */
export const seed = 1;

/** A setting of a job. It outlasts a change of tab, and is saved with the work. */
export const jobSetting = <Value>(name: string, initial: Value): Signal<Value> =>
  lasting(`kernels.${name}`, initial, { saved: true });

/** For a part of a job whose failure leaves the other findings standing. */
export async function orFault<Value>(
  work: Promise<Value>,
): Promise<{ value?: Value; fault?: InputError }> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof InputError) return { fault: error };
    throw error;
  }
}

const remembered = new Map<string, { inputs: unknown[]; value: unknown; release: () => void }>();

/** Makes the value for `role` again only when an input has changed. */
async function remember<Value>(
  role: string,
  inputs: unknown[],
  make: () => Promise<Value>,
  keptPart: (value: Value) => Kept<unknown>,
): Promise<Value> {
  const last = remembered.get(role);
  if (last?.inputs.every((input, place) => input === inputs[place])) return last.value as Value;
  const value = await make();
  last?.release();
  remembered.set(role, { inputs, value, release: () => engine.release(keptPart(value)) });
  return value;
}

export function keep<Value>(
  role: string,
  inputs: unknown[],
  make: () => Promise<Kept<Value>>,
): Promise<Kept<Value>> {
  return remember(role, inputs, make, (value) => value);
}

export function keepFile<Value>(
  role: string,
  source: Source,
  inputs: unknown[],
  read: (bytes: Uint8Array) => Promise<Kept<Value>>,
): Promise<Kept<Value>> {
  return keep(role, [source, ...inputs], async () => {
    const file = await fileOf(source);
    return inFile(file, read(bytesOf(file.content)));
  });
}

export async function treeOf(source: Source, role = "tree"): Promise<LoadedTree> {
  const open = async (): Promise<LoadedTree> => {
    const file = await fileOf(source);
    return inFile(file, openTree(engine, file));
  };
  return source.tree ?? remember(role, [source], open, ({ tree }) => tree);
}

export async function traitsOf({ tree }: LoadedTree, source: Source): Promise<Kept<Metadata>> {
  return (
    source.table ??
    keepFile("traits", source, [tree], (bytes) => engine.keep("readMetadata", tree, bytes))
  );
}

export type TipKernelName = NonNullable<Parameters<typeof import("#api").tipKernel>[1]>;

export function tipKernelOf(
  { tree }: LoadedTree,
  name: TipKernelName,
  role = "tips",
): Promise<Kept<Kernel>> {
  return keep(role, [tree, name], () => engine.keep("tipKernel", tree, name));
}

export interface Outcome<Result> {
  /** While a run is under way, the one before it. */
  result?: Result;
  /** Set where the last run was cancelled or failed. */
  retry?: () => void;
}

/** Runs `work` whenever an input changes. It is undefined while a file is missing. */
export function useJob<Result>(
  label: string,
  work: ((onProgress: OnProgress, checkWanted: () => void) => Promise<Result>) | undefined,
  inputs: unknown[],
): Outcome<Result> {
  const [outcome, setOutcome] = useState<Outcome<Result>>({});
  useEffect(() => {
    let wanted = true;
    const attempt = async (): Promise<void> => {
      const result = work && (await task.run(label, work));
      if (wanted) setOutcome(work && result === undefined ? { retry: attempt } : { result });
    };
    task.error.value = undefined;
    void attempt();
    return (): void => {
      wanted = false;
      if (task.activity.peek()) task.cancel();
    };
  }, [...inputs]);
  return outcome;
}
