import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Draw, hasQuotas, type Optimiser, pdKindOf } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import { draw, type Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { formatCount } from "../../ui/format.js";
import { type Analysis, gaugeEngine, mostUnaskedTips, useAnalysis } from "../analysis.js";
import { promiseOf } from "../promise.js";
import { problemOf, requestWith } from "../requests.js";
import { scoredFrame } from "../tab-state.js";
import { Gauge } from "./gauge.js";

// Under quotas, the best sets take longer to find.
const mostUnaskedWithQuotas = 15_000;

export function Gauges({ run }: { run: Run }): VNode {
  const [askedFor, setAskedFor] = useState<number>();
  const { tree, summary } = run.loaded;
  const mostUnasked = hasQuotas(run.settings) ? mostUnaskedWithQuotas : mostUnaskedTips;
  const isWanted = summary.tips <= mostUnasked || askedFor === tree.id;
  const request = requestWith(run, undefined, { seed: 1 });
  const useMark = <Value,>(ask: () => Promise<Value>): Analysis<Value> =>
    useAnalysis(gaugeEngine, () => (isWanted ? ask() : undefined), [isWanted, ...problemOf(run)]);
  // The quickest first.
  const bands = useMark(() => gaugeEngine.call("uniformBands", tree, request));
  const diverse = useMark(() => gaugeEngine.call("bestPossible", tree, request, "max-pd"));
  const near = useMark(() => gaugeEngine.call("bestPossible", tree, request, "medoids"));
  const { weight, risk } = run.settings;
  // On the Chain tab the picture shows the chain's set, so that is the one scored.
  const frame = scoredFrame.value;
  const picks = draw.value as Draw;
  const measured = useAnswer(async () => {
    const set = frame ? await engine.call("score", tree, frame.members, request) : picks;
    const [distance] = weight ? await engine.call("weightedDistances", tree, [set], request) : [];
    return { ...set, distance, steps: frame?.steps };
  }, [picks, frame]);
  const scores = (frame || !measured.pending ? measured.value : undefined) ?? {
    ...picks,
    distance: undefined,
    steps: undefined,
  };
  const improver = (method: Optimiser): (() => void) | undefined => {
    // With risks, max-pd saves expected diversity, which is not what the gauge shows.
    const pick = risk && method === "max-pd" ? undefined : promiseOf(run, method);
    return pick && ((): void => pick(run.result.k));
  };
  const unit = run.result.lengths === "unit" ? "number" : "length";
  const pdKind = pdKindOf(run.result);
  return (
    <div class="gauges" aria-busy={[bands, diverse, near, measured].some(({ pending }) => pending)}>
      <Gauge
        title={pdKind === "pd" ? "Diversity" : "Rooted diversity"}
        about={`Phylogenetic diversity (PD): the ${unit} of the branches that join the picks${pdKind === "pd" ? "" : " and the root"}. More is better.`}
        value={scores[pdKind]}
        random={bands.value?.diversity}
        optimum={diverse.value}
        higherIsBetter
        onImprove={improver("max-pd")}
      />
      <Gauge
        title={scores.distance === undefined ? "Distance to a pick" : "Weighted distance"}
        about={`The ${unit} of the branches from a tip to its nearest pick, averaged over the tips that take part${weight ? ` by their “${weight}”` : ""}. Less is better.`}
        value={scores.distance ?? scores.meanDistance}
        random={bands.value?.distance}
        optimum={near.value}
        higherIsBetter={false}
        onImprove={improver("medoids")}
      />
      {scores.steps !== undefined && (
        <p class="hint">Of the chain’s set at step {formatCount(scores.steps)}</p>
      )}
      {!isWanted && (
        <Button kind="quiet" onClick={(): void => setAskedFor(tree.id)}>
          Compare with uniform draws and the best possible
        </Button>
      )}
      {isWanted && !bands.value && (
        <p class="hint">{bands.error ?? "Comparing with uniform draws…"}</p>
      )}
    </div>
  );
}
