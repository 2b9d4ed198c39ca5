import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChainFrame } from "../../engine/analyses.js";
import { lasting } from "../../state/lasting.js";
import type { Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { SliderField } from "../../ui/fields.js";
import { counted, formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { Message } from "../../ui/messages.js";
import { Chart } from "../../ui/plot.js";
import { analyst, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import { Mixing, MixingBound } from "./mixing.js";
import { lawOf, type TracePoint, useChain } from "./use-chain.js";

/** In steps a second. */
const speeds = [1, 3, 10, 30, 100, 300, 1000, 10_000];
const chosenSpeed = lasting("sample.chainSpeed", 2);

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
  const speed = chosenSpeed.value;
  const [isPlaying, setPlaying] = useState(false);
  const { frame, trace, error: fault, isReady, advance, restart } = useChain(run);
  const law = lawOf(run);
  const band = useAnalysis(
    analyst,
    () =>
      analyst.call(
        "exactBand",
        run.loaded.tree,
        requestWith(run, law === "spread" ? law : "exact", { seed: 1 }),
      ),
    [law, ...problemOf(run)],
  );

  useEffect(() => {
    let isWanted = isPlaying && isReady;
    const play = async (): Promise<void> => {
      for (let [before, owed] = [performance.now(), 1]; isWanted; ) {
        const now = await new Promise(requestAnimationFrame);
        owed += ((speeds[speed] as number) * Math.max(0, Math.min(now - before, 100))) / 1000;
        before = now;
        if (owed >= 1 && isWanted && !(await advance(Math.floor(owed), true))) setPlaying(false);
        owed %= 1;
      }
      // While it plays, the trace and the gauges lag behind the picture.
      await advance(0);
    };
    if (isWanted) void play();
    return (): void => {
      isWanted = false;
    };
  }, [isReady, isPlaying, speed]);

  const hasTrace = trace.some(({ logDet }) => Number.isFinite(logDet));
  return (
    <div class="panel-scroll stack" aria-busy={(!isReady && !fault) || band.pending}>
      <p class="hint">
        The paper’s Markov chain offers to swap one pick for another tip. The more diversity the
        swap would cost, the less likely it is.
        {law === "spread" && " Here it runs on the kernel of the spread-out draw."}
      </p>
      <div class="row grow-first">
        <Button
          icon={isPlaying ? "pause" : "play"}
          disabled={!isReady}
          onClick={(): void => setPlaying(!isPlaying)}
        >
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button
          icon="step"
          disabled={!isReady || isPlaying}
          onClick={(): undefined => void advance(1)}
        >
          Step
        </Button>
        <Button onClick={restart}>Restart</Button>
      </div>
      <SliderField
        label="Speed"
        min={0}
        max={speeds.length - 1}
        value={speed}
        shown={`${counted(speeds[speed] as number, "step")}/s`}
        onChange={(place): void => {
          chosenSpeed.value = place;
        }}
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
              Nine in ten exact draws fall in the blue band, from{" "}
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
