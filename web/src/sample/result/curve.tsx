import type { PlotOptions } from "@observablehq/plot";
import type { CurveReading, Optimiser } from "phylodpp";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { SliderField } from "../../ui/fields.js";
import { formatCount } from "../../ui/format.js";
import { Chart } from "../../ui/plot.js";
import { optimise } from "../actions.js";
import { AnalysisStatus, analyst, useAnalysis, useKept } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import { curveTarget } from "../tab-state.js";

interface CurveProps {
  title: string;
  method: Optimiser;
  run: Run;
  percent: number;
}

function OneCurve({ title, method, run, percent }: CurveProps): VNode {
  const { k } = run.result;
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
  // The line stays while another target is looked for.
  const last = useRef<CurveReading>(undefined);
  last.current = curve && (reading.value ?? last.current);
  const { points = [], enough, without } = last.current ?? {};
  return (
    <figure aria-busy={made.pending || reading.pending}>
      <h3>{title}</h3>
      {without && <p class="hint">This curve takes no account of your {without}.</p>}
      {points.some(({ exact }) => !exact) && (
        <p class="hint">These are the best sets found, not all proven best.</p>
      )}
      <Chart
        label={`${title}, for each k`}
        inputs={[last.current, k, percent]}
        options={(plot): PlotOptions => ({
          height: 160,
          marginTop: 12,
          marginBottom: 38,
          marginLeft: 42,
          x: { label: "tips picked (k)", ticks: 4, tickFormat: "~s", labelArrow: false },
          y: { label: null, domain: [0, 1], ticks: 4, tickFormat: ".0%", grid: true },
          marks: [
            plot.ruleX([k], { stroke: "var(--pick)" }),
            plot.ruleY([percent / 100], { stroke: "var(--muted)", strokeDasharray: "3 3" }),
            plot.line(points, { x: "k", y: "share", stroke: "var(--accent)", strokeWidth: 2 }),
            plot.dot(enough ? [enough] : [], { x: "k", y: "share", fill: "var(--accent)", r: 4 }),
          ],
        })}
      />
      <figcaption class="panel-note">
        {!reading.value ? (
          <AnalysisStatus of={curve ? reading : made} />
        ) : enough ? (
          <>
            <span>
              k = {formatCount(enough.k)} reaches {percent}%
            </span>
            {!without && run.settings.prefer === undefined && (
              <Button kind="quiet" onClick={(): Promise<void> => optimise(method, enough.k)}>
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

export function Curve({ run }: { run: Run }): VNode {
  const percent = curveTarget.value;
  const shared = { run, percent };
  return (
    <div class="panel-scroll stack">
      <p class="hint">
        How many tips are enough? Each curve is the best that k tips can do. The orange line is your
        k.
      </p>
      <SliderField
        label="Target"
        min={5}
        max={100}
        value={percent}
        shown={`${percent}%`}
        onChange={(target): void => {
          curveTarget.value = target;
        }}
      />
      <OneCurve
        {...shared}
        title={
          run.settings.risk
            ? "Share of the expected loss that is averted"
            : "Share of the tree’s diversity"
        }
        method="max-pd"
      />
      <OneCurve
        {...shared}
        title={`Cut in the ${run.settings.weight ? "weighted " : ""}distance to a pick`}
        method="medoids"
      />
    </div>
  );
}
