import { signal } from "@preact/signals";
import type { OnProgress } from "#api";
import { wordsFor } from "../sample/words.js";
import { Cancelled, type Engine } from "./client.js";

export interface Activity {
  label: string;
  /** From 0 to 1, once the work has said how far it is. */
  share?: number;
}

/** What the page says of an error. Anything but an `InputError` is called a bug. */
export function messageOf(error: unknown): string {
  return wordsFor(error);
}

/** Long work on an engine, one piece at a time. `TaskStatus` shows it. */
export class Task {
  readonly activity = signal<Activity | undefined>();
  readonly error = signal<string | undefined>();
  private latest = 0;

  constructor(private readonly engines: Engine[]) {}

  /** Cancels the work before. Gives undefined if this work fails or is cancelled in turn. */
  async run<Value>(
    label: string,
    work: (onProgress: OnProgress, checkWanted: () => void) => Promise<Value>,
  ): Promise<Value | undefined> {
    if (this.activity.peek()) this.cancel();
    const mine = ++this.latest;
    this.error.value = undefined;
    this.activity.value = { label };
    const isWanted = (): boolean => mine === this.latest && this.activity.peek() !== undefined;
    // For work that waits on something other than an engine, which cancelling cannot reach.
    const checkWanted = (): void => {
      if (!isWanted()) throw new Cancelled();
    };
    try {
      const value = await work((share) => {
        if (isWanted()) this.activity.value = { label, share };
      }, checkWanted);
      return isWanted() ? value : undefined;
    } catch (error) {
      if (isWanted()) this.fail(error);
      return undefined;
    } finally {
      if (mine === this.latest) this.activity.value = undefined;
    }
  }

  /** Shows an error, also one from work that did not go through `run`. */
  fail(error: unknown): void {
    if (!(error instanceof Cancelled)) this.error.value = messageOf(error);
  }

  dismiss(): void {
    this.error.value = undefined;
  }

  cancel(): void {
    this.activity.value = undefined;
    for (const engine of this.engines) engine.cancel();
  }
}
