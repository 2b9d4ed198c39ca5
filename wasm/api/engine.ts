// The one door into wasm.
import createModule, { type MainModule } from "#engine";
import { InputError } from "./errors.js";

export type Core = MainModule;

/** Receives the share of long work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export const ignoreProgress: OnProgress = () => {};

/**
 * A fresh instance with memory of its own. Each tree gets one, so the garbage collector frees a
 * tree like any object, and a failed read cannot harm the trees already loaded.
 */
export function createCore(): Promise<Core> {
  return createModule();
}

/** Runs calls into `core`, turning C++ exceptions into errors. */
export function guard<Result>(core: Core, calls: () => Result): Result {
  const stack: number = core.stackSave();
  try {
    return calls();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    // Unwinding into JS leaves the wasm stack pointer where the throw was.
    core.stackRestore(stack);
    const [type, message]: [string, string] = core.getExceptionMessage(thrown);
    core.decrementExceptionRefcount(thrown);
    if (type === "phylodpp::InputError") throw new InputError(message);
    if (type === "std::bad_alloc" || type === "std::length_error") {
      throw new InputError("There is not enough memory for this: the limit is 4 GB.");
    }
    throw new Error(`Internal fault (${type}): ${message}`);
  }
}
