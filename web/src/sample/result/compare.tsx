import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { asTakenBy, type Draw, hasQuotas, type Method, methods } from "#api";
import type { CladeRow } from "../../engine/analyses.js";
import { withoutSupport } from "../../picture/plan.js";
import type { Run } from "../../state/workspace.js";
import { SelectField } from "../../ui/fields.js";
import { counted, formatCount, formatNumber } from "../../ui/format.js";
import { type Column, Table } from "../../ui/table.js";
import { type Analysis, AnalysisStatus, analyst, useAnalysis, useKept } from "../analysis.js";
import { noLimits, problemOf, requestWith } from "../requests.js";
import { rival, rivalDraw } from "../tab-state.js";
import { methodWords } from "../words.js";
import { Frontier } from "./frontier.js";
import { revealNode } from "./view.js";

const scoreWords = {
  pd: "Diversity (PD)",
  rootedPd: "Rooted PD",
  meanDistance: "Distance to a pick",
  logDet: "Log determinant",
};

function setRival(method: Method): void {
  rival.value = method;
}

function Scores({ draws }: { draws: [Draw, Draw] }): VNode {
  return (
    <table class="table" aria-label="Scores">
      <thead>
        <tr>
          <th>Score</th>
          <th class="number">
            <span class="swatch" style="background: var(--pick)" />
            This
          </th>
          <th class="number">
            <span class="swatch" style="background: var(--other)" />
            Other
          </th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(scoreWords).map(([score, words]) => (
          <tr key={score}>
            <td>{words}</td>
            {draws.map((draw) => {
              const value = draw[score as keyof typeof scoreWords];
              return (
                <td key={draw} class="number">
                  {value === null ? "−∞" : formatNumber(value)}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The paper's k-DPP where the run is one, and otherwise the default draw. */
const lawFor = ({ result }: Run): Method =>
  ["exact", "chain", "max-det"].includes(result.method) ? "exact" : "spread";

/** The exact mean number of picks in each clade. Limits for groups are left out, since they make it unknown. */
function useExpected(run: Run, clades?: CladeRow[]): Analysis<Map<number, number>> {
  const request = requestWith(run, lawFor(run), noLimits);
  const isWanted = Boolean(clades?.length);
  const chances = useKept(
    () => (isWanted ? analyst.keep("probabilities", run.loaded.tree, request) : undefined),
    [isWanted, lawFor(run), ...problemOf(run)],
  );
  const sums = useAnalysis(
    analyst,
    () => chances.value && clades && analyst.call("expectedIn", chances.value, clades),
    [chances.value, clades],
  );
  return chances.value ? sums : { ...chances, value: undefined };
}

function cladeColumns(expected?: Map<number, number>): Column<CladeRow>[] {
  const counts = (title: string, value: (clade: CladeRow) => number): Column<CladeRow> => ({
    title,
    value,
    show: (clade) => formatCount(value(clade)),
  });
  const meanOf = ({ node }: CladeRow): number => expected?.get(node) ?? 0;
  return [
    {
      title: "Clade",
      isText: true,
      value: (clade) => withoutSupport(clade.name),
      show: (clade) => (
        <>
          <button type="button" class="bare" onClick={(): void => revealNode(clade.node)}>
            {withoutSupport(clade.name)}
          </button>
          <p class="hint">{counted(clade.tips, "tip")}</p>
        </>
      ),
    },
    counts("This", (clade) => clade.counts[0] ?? 0),
    counts("Other", (clade) => clade.counts[1] ?? 0),
    { title: "Mean", value: meanOf, show: (clade) => expected && meanOf(clade).toFixed(1) },
  ];
}

export function Compare({ run, draw }: { run: Run; draw: Draw }): VNode {
  const method = rival.value;
  const { tree } = run.loaded;
  // With the same seed, a method would only repeat itself.
  const seed = method === run.result.method ? undefined : run.result.seed;
  const { request, without } = asTakenBy(requestWith(run, method, { seed }), method);
  const answer = useAnalysis(
    analyst,
    async (onProgress) => {
      const other = (await analyst.call("sample", tree, request, onProgress)).draws[0] as Draw;
      return {
        other,
        clades: await analyst.call("cladeRows", tree, [draw.indices, other.indices]),
      };
    },
    [draw, method],
  );
  const { other, clades } = answer.value ?? {};
  const expected = useExpected(run, clades);
  useEffect(() => {
    rivalDraw.value = other;
    return (): void => {
      rivalDraw.value = undefined;
    };
  }, [other]);
  return (
    <div class="panel-scroll stack" aria-busy={answer.pending || expected.pending}>
      <SelectField
        label="Compare with"
        value={method}
        hint={without.length > 0 && `It takes no account of your ${without.join(" or ")}.`}
        choices={methods
          .filter((name) => name !== "cover")
          .map((name) => [name, methodWords[name].title])}
        onChange={setRival}
      />
      <AnalysisStatus of={answer} />
      {other && <Scores draws={[draw, other]} />}
      <Frontier run={run} other={other} />
      {clades?.length === 0 && (
        <p class="hint">This tree has no named clades to count the picks in.</p>
      )}
      {clades && clades.length > 0 && (
        <>
          <p class="hint">
            Picks in each clade. “Mean” is the exact mean over all the draws of “
            {methodWords[lawFor(run)].title}”{hasQuotas(run.settings) && ", without your quotas"}.
          </p>
          <AnalysisStatus of={expected} />
          <Table
            label="Picks in each named clade"
            rows={clades}
            columns={cladeColumns(expected.value)}
          />
        </>
      )}
    </div>
  );
}
