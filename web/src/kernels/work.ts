// Running a job, and keeping in the worker what the next run can use again.
import type { Kernel, Metadata, OnProgress } from "phylodpp";
import { useEffect, useState } from "preact/hooks";
import { bytesOf, Cancelled, Engine, type Kept } from "../engine/client.js";
import { messageOf, Task } from "../engine/task.js";
import * as session from "../state/session.js";
import { type LoadedTree, openTree } from "../state/trees.js";
import { type Source, settle } from "./files.js";

export const engine = new Engine();
export const task = new Task([engine]);
// It may hold a copy of the Sample view's tree, which would outlive it.
session.loaded.subscribe(() => engine.cancel());

/** Results on the page do not change from one visit to the next. */
export const seed = 1;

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

/** Puts the file's name in front of what goes wrong. */
async function reading<Value>(
  source: Source,
  read: (content: Blob) => Promise<Value>,
): Promise<Value> {
  try {
    const value = await read((await source.read?.()) ?? new Blob());
    settle(source);
    return value;
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    const fault = `${source.name}: ${messageOf(error)}`;
    settle(source, fault);
    throw new Error(fault);
  }
}

export function keepFile<Value>(
  role: string,
  source: Source,
  inputs: unknown[],
  read: (bytes: Uint8Array) => Promise<Kept<Value>>,
): Promise<Kept<Value>> {
  return keep(role, [source, ...inputs], () =>
    reading(source, (content) => read(bytesOf(content))),
  );
}

export async function treeOf(source: Source, role = "tree"): Promise<LoadedTree> {
  const borrowed = session.loaded.peek();
  if (!source.read && borrowed) return borrowed;
  const open = (content: Blob): Promise<LoadedTree> =>
    openTree(engine, { name: source.name, content });
  return remember(
    role,
    [source],
    () => reading(source, open),
    ({ tree }) => tree,
  );
}

export async function traitsOf({ tree }: LoadedTree, source: Source): Promise<Kept<Metadata>> {
  const borrowed = session.metadata.peek();
  if (!source.read && borrowed) return borrowed.table;
  return keepFile("traits", source, [tree], (bytes) => engine.keep("readMetadata", tree, bytes));
}

export type TipKernelName = NonNullable<Parameters<typeof import("phylodpp").tipKernel>[1]>;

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
