// The one door into wasm.
import type { MainModule } from "#engine";
import { InputError } from "./errors.js";

export type Core = MainModule;

/** Receives the share of long work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export const ignoreProgress: OnProgress = () => {};

type Loader = () => Promise<{ default: () => Promise<Core> }>;

let load: Loader = () => import("#engine");

/** For light-engine.ts. It holds for the trees that are read from then on. */
export function loadEngineWith(loader: Loader): void {
  load = loader;
}

/**
 * A fresh instance with memory of its own. Each tree gets one, so the garbage collector frees a
 * tree like any object, and a failed read cannot harm the trees already loaded.
 */
export async function createCore(): Promise<Core> {
  return (await load()).default();
}

/** What `guard` needs of a wasm module. */
type Guarded = Pick<
  Core,
  | "stackSave"
  | "stackRestore"
  | "decrementExceptionRefcount"
  | "getCppExceptionThrownObjectFromWebAssemblyException"
  | "faultAt"
>;

function errorFrom(core: Guarded, thrown: unknown): Error {
  const address: number = core.getCppExceptionThrownObjectFromWebAssemblyException(thrown);
  const { message, code, fields } = core.faultAt(address);
  return code === undefined ? new Error(message) : new InputError(message, code, fields);
}

/** Runs calls into `core`, turning C++ exceptions into errors. */
export function guard<Result>(core: Guarded, calls: () => Result): Result {
  const stack: number = core.stackSave();
  try {
    return calls();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    // Unwinding into JS leaves the wasm stack pointer where the throw was.
    core.stackRestore(stack);
    const error = errorFrom(core, thrown);
    core.decrementExceptionRefcount(thrown);
    throw error;
  }
}
