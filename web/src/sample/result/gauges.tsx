import { type Draw, hasQuotas, pdKindOf } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/session.js";
import { Button } from "../../ui/buttons.js";
import { optimise } from "../actions.js";
import { type Analysis, gaugeEngine, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import { draw, type Run } from "../state.js";
import { Gauge } from "./gauge.js";

// Above this, a second copy of the tree and the search for the best are worth asking about.
const mostUnaskedTips = 150_000;
// Under quotas, each uniform draw needs a run of the chain.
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
  const scores = draw.value as Draw;
  const { weight } = run.settings;
  const weighted = useAnswer(
    () => (weight ? engine.call("weightedDistances", tree, [scores], request) : undefined),
    [scores],
  );
  const [distance = scores.meanDistance] = weighted.value ?? [];
  const unit = summary.usableLengths ? "length" : "number";
  const pdKind = pdKindOf(run.result);
  return (
    <div class="gauges" aria-busy={[bands, diverse, near, weighted].some(({ pending }) => pending)}>
      <Gauge
        title={pdKind === "pd" ? "Diversity" : "Rooted diversity"}
        about={`Phylogenetic diversity (PD): the ${unit} of the branches that join the picks${pdKind === "pd" ? "" : " and the root"}. More is better.`}
        value={scores[pdKind]}
        random={bands.value?.diversity}
        optimum={diverse.value}
        higherIsBetter
        onImprove={(): Promise<void> => optimise("max-pd", run.result.k)}
      />
      <Gauge
        title={weighted.value ? "Weighted distance" : "Distance to a pick"}
        about={`The ${unit} of the branches from a tip to its nearest pick, averaged over all tips${weight ? ` by their “${weight}”` : ""}. Less is better.`}
        value={distance}
        random={bands.value?.distance}
        optimum={near.value}
        higherIsBetter={false}
        onImprove={(): Promise<void> => optimise("medoids", run.result.k)}
      />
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
