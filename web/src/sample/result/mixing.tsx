import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/buttons.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { AnalysisStatus, analyst, useAnalysis } from "../analysis.js";
import { requestWith } from "../requests.js";
import type { Run } from "../state.js";

/** Whether the run's number of steps is enough, judged from several chains. */
export function Mixing({ run }: { run: Run }): VNode {
  const [askedFor, setAskedFor] = useState<Run>();
  const isAsked = askedFor === run;
  const answer = useAnalysis(
    analyst,
    (onProgress) =>
      isAsked
        ? analyst.call("diagnose", run.loaded.tree, requestWith(run, "chain"), onProgress)
        : undefined,
    [run, isAsked],
  );
  if (!isAsked) return <Button onClick={(): void => setAskedFor(run)}>Check that it mixes</Button>;
  if (!answer.value) return <AnalysisStatus of={answer} />;
  const { chains, steps, rHat, effectiveSize, distanceFromExact, mixingBound } = answer.value;
  const rows = Object.entries({
    "Disagreement (R-hat; 1 is none)": rHat,
    "Effective number of draws": effectiveSize,
    "Gap from exact draws, in s.d.": distanceFromExact,
    "Steps that Theorem 3.5 asks for": mixingBound,
  });
  return (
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
  );
}
