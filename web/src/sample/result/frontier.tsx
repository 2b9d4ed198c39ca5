// Diversity against distance: the best trades that k tips can make, beside uniform draws and the picks.
import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Draw, pdKindOf } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { draw, type Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { formatNumber } from "../../ui/format.js";
import { Chart } from "../../ui/plot.js";
import { AnalysisStatus, frontierEngine, mostUnaskedTips, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";

const scores = { x: "distance", y: "diversity" };

export function Frontier({ run, other }: { run: Run; other?: Draw }): VNode {
  const { tree } = run.loaded;
  const request = requestWith(run, undefined, { seed: 1 });
  const [askedFor, setAskedFor] = useState<number>();
  const isWanted = run.loaded.summary.tips <= mostUnaskedTips || askedFor === tree.id;
  const found = useAnalysis(
    frontierEngine,
    (onProgress) =>
      isWanted ? frontierEngine.call("frontier", tree, request, onProgress) : undefined,
    [isWanted, ...problemOf(run)],
  );
  const sets = [draw.value, other].filter((set) => set !== undefined);
  const placed = useAnswer(async () => {
    const distances = await engine.call("weightedDistances", tree, sets, request);
    return sets.map((set, at) => ({
      diversity: set[pdKindOf(run.result)],
      distance: distances[at],
    }));
  }, [draw.value, other]);
  if (!isWanted)
    return <Button onClick={(): void => setAskedFor(tree.id)}>Plot the best trades</Button>;
  if (!found.value) return <AnalysisStatus of={found} />;
  const { points, uniform } = found.value;
  const [picks, rival] = placed.value ?? [];
  return (
    <figure class="frontier" aria-busy={placed.pending}>
      <Chart
        label="Diversity against the distance to a pick: the best trades, uniform draws and these picks"
        inputs={[found.value, placed.value]}
        options={(plot): PlotOptions => ({
          height: 190,
          marginTop: 24,
          marginBottom: 38,
          marginLeft: 46,
          inset: 8,
          x: {
            label: "distance to a pick",
            reverse: true,
            ticks: 3,
            tickFormat: formatNumber,
            labelArrow: false,
          },
          y: {
            label: "diversity",
            ticks: 4,
            tickFormat: formatNumber,
            grid: true,
            labelArrow: false,
          },
          marks: [
            plot.dot(uniform, { ...scores, fill: "var(--muted)", fillOpacity: 0.5, r: 2 }),
            plot.line(points, {
              ...scores,
              stroke: "var(--accent)",
              strokeWidth: 2,
              marker: "dot",
            }),
            plot.dot(rival ? [rival] : [], {
              ...scores,
              fill: "var(--other)",
              stroke: "var(--surface)",
              r: 6,
            }),
            plot.dot(picks ? [picks] : [], {
              ...scores,
              fill: "var(--pick)",
              stroke: "var(--surface)",
              r: 6,
            }),
          ],
        })}
      />
      <figcaption class="hint">
        Up and right is better. The line joins the best trades, grey dots are uniform draws, and the
        orange dot is your set.
      </figcaption>
    </figure>
  );
}
