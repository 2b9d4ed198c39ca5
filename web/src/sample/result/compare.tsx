import { type Draw, type Method, methods } from "phylodpp";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { SelectField } from "../../ui/fields.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { Table } from "../../ui/table.js";
import { revealNode } from "../actions.js";
import { AnalysisStatus, analyst, useAnalysis } from "../analysis.js";
import { requestWith } from "../requests.js";
import { type Run, rival, rivalDraw } from "../state.js";
import { methodWords } from "../words.js";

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

export function Compare({ run, draw }: { run: Run; draw: Draw }): VNode {
  const method = rival.value;
  const { tree } = run.loaded;
  const answer = useAnalysis(
    analyst,
    async (onProgress) => {
      // With the same seed, a method would only repeat itself.
      const seed = method === run.result.method ? undefined : run.result.seed;
      const result = await analyst.call(
        "sample",
        tree,
        requestWith(run, method, { seed }),
        onProgress,
      );
      const other = result.draws[0] as Draw;
      return {
        other,
        clades: await analyst.call("cladeRows", tree, [draw.indices, other.indices]),
      };
    },
    [draw, method],
  );
  const { other, clades } = answer.value ?? {};
  useEffect(() => {
    rivalDraw.value = other;
    return (): void => {
      rivalDraw.value = undefined;
    };
  }, [other]);
  return (
    <div class="panel-scroll stack" aria-busy={answer.pending}>
      <SelectField
        label="Compare with"
        value={method}
        choices={methods
          .filter((name) => name !== "cover")
          .map((name) => [name, methodWords[name].title])}
        onChange={setRival}
      />
      <AnalysisStatus of={answer} />
      {other && <Scores draws={[draw, other]} />}
      {clades?.length === 0 && (
        <p class="hint">This tree has no named clades to count the picks in.</p>
      )}
      {clades && clades.length > 0 && (
        <Table
          label="Picks in each named clade"
          rows={clades}
          columns={[
            {
              title: "Clade",
              isText: true,
              value: (clade) => clade.name,
              show: (clade) => (
                <button type="button" class="bare" onClick={(): void => revealNode(clade.node)}>
                  {clade.name}
                </button>
              ),
            },
            {
              title: "Tips",
              value: (clade) => clade.tips,
              show: (clade) => formatCount(clade.tips),
            },
            { title: "This", value: (clade) => clade.counts[0] ?? 0 },
            { title: "Other", value: (clade) => clade.counts[1] ?? 0 },
          ]}
        />
      )}
    </div>
  );
}
