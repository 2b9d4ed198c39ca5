// Questions about a result that may take long. They go to workers of their own, so that the picture
// and the Sample button never wait for them.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { OnProgress } from "#api";
import { Engine, type Kept } from "../engine/client.js";
import { type Answer, useAnswer } from "../engine/use-answer.js";
import { loaded, metadata } from "../state/workspace.js";
import { Message } from "../ui/messages.js";

/** Above this, a second copy of the tree and the search for the best are worth asking about. */
export const mostUnaskedTips = 150_000;

/** For the gauges, which are always shown. */
export const gaugeEngine = new Engine("light");
/** For what the user opens. */
export const analyst = new Engine("light");
/** For the frontier, which may be shown beside any tab. */
export const frontierEngine = new Engine("light");

// Each holds a copy of the inputs, which would outlive them.
for (const input of [loaded, metadata]) {
  input.subscribe(() => {
    for (const engine of [gaugeEngine, analyst, frontierEngine]) engine.cancel();
  });
}

export interface Analysis<Value> extends Answer<Value> {
  share?: number;
}

/** Like `useAnswer`, but stops work that is no longer wanted, and never gives a stale value. */
export function useAnalysis<Value>(
  engine: Engine,
  ask: (onProgress: OnProgress) => Promise<Value> | undefined,
  inputs: unknown[],
): Analysis<Value> {
  const [share, setShare] = useState<number>();
  const running = useRef<Promise<Value> | undefined>(undefined);
  const answer = useAnswer(() => {
    setShare(undefined);
    const question = ask(setShare);
    running.current = question;
    return question?.finally(() => {
      if (running.current === question) running.current = undefined;
    });
  }, inputs);
  useEffect(
    () => (): void => {
      if (running.current) engine.cancel();
    },
    [...inputs],
  );
  return { ...answer, value: answer.pending ? undefined : answer.value, share };
}

/** An analysis whose value stays with the analyst, for as long as it is wanted. */
export function useKept<Value>(
  make: () => Promise<Kept<Value>> | undefined,
  inputs: unknown[],
): Analysis<Kept<Value>> {
  const made = useAnalysis(analyst, make, inputs);
  useEffect(() => (): void => made.value && analyst.release(made.value), [made.value]);
  return made;
}

/** Stands in for an analysis that has no value yet. */
export function AnalysisStatus({ of }: { of: Analysis<unknown> }): VNode | null {
  if (of.error) return <Message>{of.error}</Message>;
  if (!of.pending) return null;
  return (
    <div class="activity">
      <span>Working</span>
      <progress aria-label="Working" value={of.share} />
    </div>
  );
}
