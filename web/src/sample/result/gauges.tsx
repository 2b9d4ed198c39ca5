import type { Draw, Method } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pdKindOf } from "../../engine/pd-kind.js";
import { Button } from "../../ui/buttons.js";
import { sample } from "../actions.js";
import { type Analysis, gaugeEngine, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import { draw, type Run, settings } from "../state.js";
import { withMethod } from "../words.js";
import { Gauge } from "./gauge.js";

// Above this, a second copy of the tree and the search for the best are worth asking about.
const mostUnaskedTips = 150_000;

export function Gauges({ run }: { run: Run }): VNode {
  const [askedFor, setAskedFor] = useState<number>();
  const { tree, summary } = run.loaded;
  const isWanted = summary.tips <= mostUnaskedTips || askedFor === tree.id;
  const request = requestWith(run, undefined, { seed: 1 });
  const useMark = <Value,>(ask: () => Promise<Value>): Analysis<Value> =>
    useAnalysis(gaugeEngine, () => (isWanted ? ask() : undefined), [isWanted, ...problemOf(run)]);
  // The quickest first.
  const bands = useMark(() => gaugeEngine.call("uniformBands", tree, request));
  const diverse = useMark(() => gaugeEngine.call("bestPossible", tree, request, "max-pd"));
  const near = useMark(() => gaugeEngine.call("bestPossible", tree, request, "medoids"));
  const scores = draw.value as Draw;
  const improve = (method: Method): (() => void) | undefined =>
    run.result.method === method || !bands.value
      ? undefined
      : (): void => {
          settings.value = { ...withMethod(settings.value, method), k: run.result.k };
          void sample();
        };
  const unit = summary.usableLengths ? "length" : "number";
  const pdKind = pdKindOf(run.result);
  return (
    <div class="gauges" aria-busy={bands.pending || diverse.pending || near.pending}>
      <Gauge
        title={pdKind === "pd" ? "Diversity" : "Rooted diversity"}
        about={`Phylogenetic diversity (PD): the ${unit} of the branches that join the picks${pdKind === "pd" ? "" : " and the root"}. More is better.`}
        value={scores[pdKind]}
        random={bands.value?.diversity}
        {...diverse.value}
        higherIsBetter
        onImprove={improve("max-pd")}
      />
      <Gauge
        title="Distance to a pick"
        about={`The ${unit} of the branches from a tip to its nearest pick, averaged over all tips. Less is better.`}
        value={scores.meanDistance}
        random={bands.value?.distance}
        {...near.value}
        higherIsBetter={false}
        onImprove={improve("medoids")}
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
