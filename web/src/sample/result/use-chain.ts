// The live chain. Its place is a number of steps, so it outlasts a change of tab and a Cancel.
import { useEffect, useRef, useState } from "preact/hooks";
import type { ChainFrame } from "../../engine/analyses.js";
import { Cancelled } from "../../engine/client.js";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { lasting } from "../../state/lasting.js";
import type { Run } from "../../state/workspace.js";
import { requestWith } from "../requests.js";
import { chainMarks, scoredFrame } from "../tab-state.js";
import { wordsFor } from "../words.js";

const mostTracePoints = 400;
/** In milliseconds. */
const traceInterval = 150;
/** On a larger tree, scoring the set while it plays would hold up the chain. */
const mostTipsScoredLive = 20_000;

export type TracePoint = Pick<ChainFrame, "steps" | "logDet">;

const progress = lasting<{ run: Run; points: TracePoint[] } | undefined>(
  "sample.chain",
  undefined,
  {
    perTree: true,
  },
);

/** A spread-out draw has a chain of its own law. Any other run shows the paper's. */
export const lawOf = ({ result, ownList }: Run): "spread" | "chain" =>
  result.method === "spread" && !ownList ? "spread" : "chain";

export interface LiveChain {
  frame?: ChainFrame;
  trace: TracePoint[];
  error?: string;
  isReady: boolean;
  /** Resolves to false if the chain could not go on. */
  advance(steps: number, isPlaying?: boolean): Promise<boolean>;
  restart(): void;
}

export function useChain(run: Run): LiveChain {
  const [round, setRound] = useState(0);
  const [frame, setFrame] = useState<ChainFrame>();
  const [trace, setTrace] = useState<TracePoint[]>([]);
  const [error, setError] = useState<string>();
  const shownAt = useRef(0);
  const started = useAnswer(
    () => engine.keep("watchChain", run.loaded.tree, requestWith(run, lawOf(run))),
    [run, round],
  );
  const chain = started.pending ? undefined : started.value;
  const watched = useRef(chain);
  const pointsSoFar = (): TracePoint[] =>
    (progress.peek()?.run === run && progress.peek()?.points) || [];

  const show = (next: ChainFrame, isPlaying: boolean): void => {
    const earlier = pointsSoFar().filter(({ steps }) => steps < next.steps);
    const thinned =
      earlier.length < mostTracePoints ? earlier : earlier.filter((_, at) => at % 2 === 0);
    const points = [...thinned, { steps: next.steps, logDet: next.logDet }];
    progress.value = { run, points };
    setFrame(next);
    chainMarks.value = next;
    if (isPlaying && performance.now() - shownAt.current < traceInterval) return;
    shownAt.current = performance.now();
    setTrace(points);
    if (!isPlaying || run.loaded.summary.tips <= mostTipsScoredLive) scoredFrame.value = next;
  };

  const advance = async (steps: number, isPlaying = false): Promise<boolean> => {
    if (!chain) return false;
    try {
      const next = await engine.invoke(chain, "reach", (pointsSoFar().at(-1)?.steps ?? 0) + steps);
      if (watched.current === chain) show(next, isPlaying);
      return true;
    } catch (thrown) {
      if (!(thrown instanceof Cancelled)) setError(wordsFor(thrown));
      return false;
    }
  };

  useEffect(() => {
    watched.current = chain;
    setError(undefined);
    void advance(0);
    return (): void => {
      watched.current = chainMarks.value = scoredFrame.value = undefined;
      if (chain) engine.release(chain);
    };
  }, [chain]);

  const restart = (): void => {
    watched.current = progress.value = undefined;
    setRound(round + 1);
  };
  return {
    frame,
    trace,
    error: started.error ?? error,
    isReady: chain !== undefined,
    advance,
    restart,
  };
}
