import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasQuotas } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { engine } from "../../state/engines.js";
import type { Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { Message } from "../../ui/messages.js";
import { AnalysisStatus, analyst, useAnalysis } from "../analysis.js";
import { requestWith } from "../requests.js";
import { lawOf } from "./use-chain.js";

/** Our form of the paper's Theorem 3.5 (docs/errata.md), which is about its own chain. */
export function MixingBound({ run }: { run: Run }): VNode {
  const { weight, strength = 1 } = run.settings;
  const { kept, eligible } = run.result.facts;
  const isFree = kept === 0 && eligible === run.loaded.summary.tips;
  const isPlain = isFree && !weight && !hasQuotas(run.settings) && strength === 1;
  const applies = isPlain && lawOf(run) === "chain" && run.result.kernel === "ancestors";
  const bound = useAnswer(
    () => (applies ? engine.call("mixingBound", run.loaded.tree, run.result.k) : undefined),
    [run],
  );
  return (
    <p class="hint" aria-busy={bound.pending}>
      {!applies &&
        "A proven bound on the steps is known only for the paper’s k-DPP with the shared-ancestors kernel, and no constraints or strength."}
      {applies && bound.value !== undefined && (
        <>
          By phylodpp’s own bound, <strong>{formatCount(Math.ceil(bound.value))} steps</strong> are
          sure to bring the chain within 1% of the k-DPP. It is a worst case: far fewer usually do.
        </>
      )}
    </p>
  );
}

/** Whether the run's number of steps is enough, judged from several chains. */
export function Mixing({ run }: { run: Run }): VNode {
  const [askedFor, setAskedFor] = useState<Run>();
  const isAsked = askedFor === run;
  const answer = useAnalysis(
    analyst,
    (onProgress) =>
      isAsked
        ? analyst.call("diagnose", run.loaded.tree, requestWith(run, lawOf(run)), onProgress)
        : undefined,
    [run, isAsked],
  );
  if (!isAsked) return <Button onClick={(): void => setAskedFor(run)}>Check that it mixes</Button>;
  if (!answer.value) return <AnalysisStatus of={answer} />;
  const { chains, steps, rHat, effectiveSize, distanceFromExact, verdict, verdictText } =
    answer.value;
  const rows = Object.entries({
    "Disagreement (R-hat; 1 is none)": rHat,
    "Effective number of draws": effectiveSize,
    "Gap from exact draws, in s.d.": distanceFromExact,
  });
  return (
    <>
      {verdict === "mixed" ? (
        <p role="status">{verdictText}</p>
      ) : (
        <Message kind="error">{verdictText}</Message>
      )}
      <table class="table">
        <caption class="hint">
          {chains} chains of {formatCount(steps)} steps
        </caption>
        <tbody>
          {rows.map(
            ([words, value]) =>
              value !== undefined && (
                <tr key={words}>
                  <td>{words}</td>
                  <td class="number">{formatNumber(value)}</td>
                </tr>
              ),
          )}
        </tbody>
      </table>
    </>
  );
}
