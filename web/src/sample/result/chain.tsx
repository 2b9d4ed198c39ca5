import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Cancelled } from "../../engine/client.js";
import type { ChainFrame } from "../../engine/functions.js";
import { messageOf } from "../../engine/task.js";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/session.js";
import { Button } from "../../ui/buttons.js";
import { SliderField } from "../../ui/fields.js";
import { counted, formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { Message } from "../../ui/messages.js";
import { Chart } from "../../ui/plot.js";
import { analyst, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import { chainMarks, type Run } from "../state.js";
import { Mixing, MixingBound } from "./mixing.js";

/** In steps a second. */
const speeds = [1, 3, 10, 30, 100, 300, 1000, 10_000];
const mostTracePoints = 400;
const traceInterval = 150;

type TracePoint = Pick<ChainFrame, "steps" | "logDet">;

function LastStep({ frame }: { frame: ChainFrame }): VNode {
  if (frame.steps === 0) return <p>It starts from a uniform draw.</p>;
  if (frame.out < 0) return <p>The coin said rest: half of all steps propose nothing.</p>;
  return (
    <>
      <p title={frame.outName}>
        <span class="muted">Out</span> {frame.outName}
      </p>
      <p title={frame.inName}>
        <span class="muted">In</span> {frame.inName}
      </p>
      <p>
        Chance {formatPercent(frame.acceptance)}:{" "}
        <strong>{frame.accepted ? "swapped" : "refused"}</strong>
      </p>
    </>
  );
}

function Trace({ points, band }: { points: TracePoint[]; band?: [number, number] }): VNode {
  return (
    <Chart
      label="The log determinant of the chain’s set, step by step"
      inputs={[points, band]}
      options={(plot): PlotOptions => ({
        height: 210,
        marginTop: 24,
        marginLeft: 48,
        marginBottom: 38,
        x: {
          label: "step",
          domain: [0, Math.max(20, points.at(-1)?.steps ?? 0)],
          ticks: 4,
          tickFormat: "~s",
          labelArrow: false,
        },
        y: {
          label: "spread of the set (log determinant)",
          ticks: 5,
          grid: true,
          inset: 14,
          labelArrow: false,
        },
        marks: [
          plot.rectY(band ? [band] : [], {
            y1: "0",
            y2: "1",
            fill: "var(--accent)",
            fillOpacity: 0.16,
          }),
          plot.line(points, {
            x: "steps",
            y: "logDet",
            stroke: "var(--pick)",
            curve: "step-after",
          }),
          plot.dot(points.slice(-1), { x: "steps", y: "logDet", fill: "var(--pick)" }),
        ],
      })}
    />
  );
}

export function Chain({ run }: { run: Run }): VNode {
  const [round, setRound] = useState(0);
  const [speed, setSpeed] = useState(2);
  const [isPlaying, setPlaying] = useState(false);
  const [frame, setFrame] = useState<ChainFrame>();
  const [trace, setTrace] = useState<TracePoint[]>([]);
  const [error, setError] = useState<string>();
  const history = useRef({ points: [] as TracePoint[], shownAt: 0 });
  const { tree } = run.loaded;
  const started = useAnswer(
    () => engine.keep("watchChain", tree, requestWith(run, "chain")),
    [run, round],
  );
  const chain = started.pending ? undefined : started.value;
  const band = useAnalysis(
    analyst,
    () => analyst.call("exactBand", tree, requestWith(run, "exact", { seed: 1 })),
    problemOf(run),
  );

  const advance = async (steps: number, isLive: boolean): Promise<void> => {
    if (!chain) return;
    const past = history.current;
    try {
      const next = await engine.invoke(chain, "advance", steps);
      if (past !== history.current) return;
      // After a cancel the chain is made again, from its start.
      past.points = [
        ...past.points.filter((point) => point.steps < next.steps),
        { steps: next.steps, logDet: next.logDet },
      ];
      if (past.points.length > mostTracePoints)
        past.points = past.points.filter((_, at) => at % 2 === 0);
      setFrame(next);
      chainMarks.value = next;
      if (isLive && performance.now() - past.shownAt < traceInterval) return;
      past.shownAt = performance.now();
      setTrace(past.points);
    } catch (thrown) {
      if (!(thrown instanceof Cancelled)) setError(messageOf(thrown));
      setPlaying(false);
    }
  };

  useEffect(() => {
    setError(undefined);
    void advance(0, false);
    return (): void => {
      history.current = { points: [], shownAt: 0 };
      chainMarks.value = undefined;
      if (chain) engine.release(chain);
    };
  }, [chain]);

  useEffect(() => {
    let isWanted = isPlaying && chain !== undefined;
    const play = async (): Promise<void> => {
      for (let [before, owed] = [performance.now(), 1]; isWanted; ) {
        const now = await new Promise(requestAnimationFrame);
        owed += ((speeds[speed] as number) * Math.max(0, Math.min(now - before, 100))) / 1000;
        before = now;
        if (owed >= 1 && isWanted) await advance(Math.floor(owed), true);
        owed %= 1;
      }
    };
    void play();
    return (): void => {
      isWanted = false;
    };
  }, [chain, isPlaying, speed]);

  const hasTrace = trace.some(({ logDet }) => Number.isFinite(logDet));
  const fault = started.error ?? error;
  return (
    <div class="panel-scroll stack" aria-busy={started.pending || band.pending}>
      <p class="hint">
        The paper’s Markov chain offers to swap one pick for another tip. The more diversity the
        swap would cost, the less likely it is.
      </p>
      <div class="row grow-first">
        <Button
          icon={isPlaying ? "pause" : "play"}
          disabled={!chain}
          onClick={(): void => setPlaying(!isPlaying)}
        >
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button
          icon="step"
          disabled={!chain || isPlaying}
          onClick={(): undefined => void advance(1, false)}
        >
          Step
        </Button>
        <Button onClick={(): void => setRound(round + 1)}>Restart</Button>
      </div>
      <SliderField
        label="Speed"
        min={0}
        max={speeds.length - 1}
        value={speed}
        shown={`${counted(speeds[speed] as number, "step")}/s`}
        onChange={setSpeed}
      />
      {fault && <Message>{fault}</Message>}
      {frame && !fault && (
        <>
          <div class="chain-step">
            <h3>Step {formatCount(frame.steps)}</h3>
            <LastStep frame={frame} />
          </div>
          {hasTrace ? (
            <Trace points={trace} band={band.value} />
          ) : (
            <p class="hint">
              Some of the set’s tips are identical, so its determinant is 0. The trace starts once
              the chain has swapped them out, if k allows that.
            </p>
          )}
          {hasTrace && band.value && (
            <p class="hint">
              Nine in ten exact k-DPP draws fall in the blue band, from{" "}
              {band.value.map(formatNumber).join(" to ")}.
            </p>
          )}
          <MixingBound run={run} />
          <Mixing run={run} />
        </>
      )}
    </div>
  );
}
