import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { BudgetPoint, CurvePoint, CurveReading, Optimiser } from "#api";
import { change, type Run, requestOf } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { SliderField } from "../../ui/fields.js";
import { formatCount } from "../../ui/format.js";
import { Chart } from "../../ui/plot.js";
import { type Analysis, AnalysisStatus, analyst, useAnalysis, useKept } from "../analysis.js";
import { promiseOf } from "../promise.js";
import { problemOf, requestWith } from "../requests.js";
import { curveTarget } from "../tab-state.js";

interface FigureProps<Point extends CurvePoint> {
  title: string;
  /** What runs along the bottom, and where the run stands on it. */
  along: { field: string & keyof Point; label: string; now: number };
  reading: Analysis<CurveReading<Point>>;
  /** What the line depends on. While only the target changes, it stays. */
  source: unknown;
  describe: (enough: Point) => string;
  onPick?: (enough: Point) => void;
}

function CurveFigure<Point extends CurvePoint>(props: FigureProps<Point>): VNode {
  const { title, along, reading, source, describe, onPick } = props;
  const percent = curveTarget.value;
  const last = useRef<{ source?: unknown; shown?: CurveReading<Point> }>({});
  if (reading.value || last.current.source !== source)
    last.current = { source, shown: reading.value };
  const { points = [], enough, without } = last.current.shown ?? {};
  const place = { x: along.field, y: "share" };
  return (
    <figure aria-busy={reading.pending}>
      <h3>{title}</h3>
      {without && <p class="hint">This curve takes no account of your {without}.</p>}
      {points.some(({ exact }) => !exact) && (
        <p class="hint">These are the best sets found, not all proven best.</p>
      )}
      <Chart
        label={`${title}, against ${along.label}`}
        inputs={[last.current.shown, along.now, percent]}
        options={(plot): PlotOptions => ({
          height: 160,
          marginTop: 12,
          marginBottom: 38,
          marginLeft: 42,
          x: { label: along.label, ticks: 4, tickFormat: "~s", labelArrow: false },
          y: { label: null, domain: [0, 1], ticks: 4, tickFormat: ".0%", grid: true },
          marks: [
            plot.ruleX([along.now], { stroke: "var(--pick)" }),
            plot.ruleY([percent / 100], { stroke: "var(--muted)", strokeDasharray: "3 3" }),
            plot.line(points, { ...place, stroke: "var(--accent)", strokeWidth: 2 }),
            plot.dot(enough ? [enough] : [], { ...place, fill: "var(--accent)", r: 4 }),
          ],
        })}
      />
      <figcaption class="panel-note">
        {!reading.value ? (
          <AnalysisStatus of={reading} />
        ) : enough ? (
          <>
            <span>
              {describe(enough)} reaches {percent}%
            </span>
            {!without && onPick && (
              <Button kind="quiet" onClick={(): void => onPick(enough)}>
                Pick those
              </Button>
            )}
          </>
        ) : (
          <span>The tips that may be picked cannot reach {percent}%</span>
        )}
      </figcaption>
    </figure>
  );
}

function SizeCurve({ title, method, run }: { title: string; method: Optimiser; run: Run }): VNode {
  const percent = curveTarget.value;
  const made = useKept(
    () => analyst.keep("curveOf", run.loaded.tree, requestWith(run, undefined), method),
    problemOf(run),
  );
  const curve = made.value;
  const reading = useAnalysis(
    analyst,
    (onProgress) => curve && analyst.invoke(curve, "read", percent / 100, onProgress),
    [curve, percent],
  );
  const pick = promiseOf(run, method);
  return (
    <CurveFigure
      title={title}
      along={{ field: "k", label: "tips picked (k)", now: run.result.k }}
      reading={curve ? reading : { ...made, value: undefined }}
      source={curve}
      describe={({ k }): string => `k = ${formatCount(k)}`}
      onPick={pick && (({ k }): void => pick(k))}
    />
  );
}

function MoneyCurve({ title, run }: { title: string; run: Run }): VNode {
  const percent = curveTarget.value;
  const reading = useAnalysis(
    analyst,
    (onProgress) =>
      analyst.call("budgetCurve", run.loaded.tree, requestOf(run), percent / 100, onProgress),
    [run, percent],
  );
  return (
    <CurveFigure<BudgetPoint>
      title={title}
      along={{ field: "budget", label: "budget", now: run.settings.budget ?? 0 }}
      reading={reading}
      source={run}
      describe={({ budget }): string => `A budget of ${budget.toLocaleString("en")}`}
      onPick={
        run.settings.prefer === undefined ? ({ budget }): void => change({ budget }) : undefined
      }
    />
  );
}

export function Curve({ run }: { run: Run }): VNode {
  const { budget, risk, weight } = run.settings;
  const title = risk
    ? "Share of the expected loss that is averted"
    : "Share of the tree’s diversity";
  return (
    <div class="panel-scroll stack">
      <p class="hint">
        {budget === undefined
          ? "How many tips are enough? Each curve is the best that k tips can do. The orange line is your k."
          : "How much money is enough? The curve is the best that each budget can do. The orange line is yours."}
      </p>
      <SliderField
        label="Target"
        min={5}
        max={100}
        value={curveTarget.value}
        shown={`${curveTarget.value}%`}
        onChange={(target): void => {
          curveTarget.value = target;
        }}
      />
      {budget === undefined ? (
        <>
          <SizeCurve run={run} title={title} method="max-pd" />
          <SizeCurve
            run={run}
            title={`Cut in the ${weight ? "weighted " : ""}distance to a pick`}
            method="medoids"
          />
        </>
      ) : (
        <MoneyCurve run={run} title={title} />
      )}
    </div>
  );
}
