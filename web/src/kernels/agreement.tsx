// Does this trait follow the tree, or do these two trees agree?
import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { CcaResult, Kernel, OnProgress } from "#api";
import type { Kept } from "../engine/client.js";
import type { LoadedTree } from "../state/trees.js";
import { Checkbox, SelectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { ColumnChoice } from "./columns.js";
import { plotHeight, SavedChart } from "./figures.js";
import { type Source, sources } from "./files.js";
import { Downloads, Figures, Frame, Panel, setting, TipKernelField } from "./frame.js";
import { type Cloud, Scatter, thinned } from "./scatter.js";
import {
  engine,
  jobSetting,
  keep,
  seed,
  type TipKernelName,
  tipKernelOf,
  traitsOf,
  treeOf,
  useJob,
} from "./work.js";

const against = jobSetting<"traits" | "otherTree">("agree.against", "traits");
const kernelName = jobSetting<TipKernelName>("agree.kernelName", "auto");
const gaussian = jobSetting("agree.gaussian", false);
const trait = new ColumnChoice("agree.trait", ({ measurement }) => measurement);

const level = 0.05;

interface Side {
  kernel: Kept<Kernel>;
  /** Undefined for a tree. */
  column?: string;
}

async function otherSide(loaded: LoadedTree, source: Source): Promise<Side> {
  if (against.peek() === "otherTree") {
    const other = await treeOf(source, "other tree");
    return { kernel: await tipKernelOf(other, kernelName.peek(), "other tips") };
  }
  const table = await traitsOf(loaded, source);
  const { name } = await trait.from(table);
  const kernel = await keep("trait", [table, name, gaussian.peek()], () =>
    engine.keep("traitKernel", loaded.tree, table, [name], { gaussian: gaussian.peek() }),
  );
  return { kernel, column: name };
}

function verdictOf({ pValue }: CcaResult, column?: string): string {
  if (column === undefined) {
    return pValue <= level
      ? "The trees agree more than chance would make them."
      : "No sign that the trees agree.";
  }
  return pValue <= level
    ? `“${column}” follows the tree.`
    : `No sign that “${column}” follows the tree.`;
}

function cloudOf({ names, firstScores, secondScores }: CcaResult, column?: string): Cloud {
  const points = thinned(names.length).map((index) => ({
    index,
    name: names[index] as string,
    x: firstScores[index] as number,
    y: secondScores[index] as number,
  }));
  return {
    points,
    total: names.length,
    xLabel: "Score from the tree",
    yLabel: `Score from ${column ?? "the second tree"}`,
  };
}

function Shuffles({ result }: { result: CcaResult }): VNode {
  const found = [result.correlations[0]];
  return (
    <SavedChart
      file="cca-shuffles"
      label="The correlations after shuffling the names, beside the one found"
      inputs={[result]}
      options={(plot, width): PlotOptions => ({
        height: plotHeight(width),
        marginBottom: 40,
        marginTop: 44,
        x: { label: "Correlation", labelArrow: "none", domain: [0, 1], ticks: 5 },
        y: { label: "Shuffles", labelArrow: "none", grid: true, ticks: 5 },
        marks: [
          plot.rectY(result.shuffled, {
            ...plot.binX({ y: "count" }, { interval: 0.02 }),
            fill: "var(--branch)",
          }),
          plot.ruleX(found, { stroke: "var(--pick)", strokeWidth: 2 }),
          plot.text(found, {
            x: plot.identity,
            text: () => "found",
            frameAnchor: "top",
            dy: -16,
            fill: "var(--pick-ink)",
          }),
        ],
      })}
    />
  );
}

interface Tested {
  kernel: Kept<Kernel>;
  result: CcaResult;
  verdict: string;
  cloud: Cloud;
  notices: string[];
}

function Findings({ result, verdict, cloud }: Tested): VNode {
  const { correlations, shuffled, pValue, names } = result;
  const byChance = shuffled.reduce((sum, value) => sum + value) / shuffled.length;
  return (
    <>
      <Figures
        verdict={verdict}
        items={[
          ["p-value", pValue.toFixed(3)],
          ["Regularised correlation", (correlations[0] ?? 0).toFixed(2)],
          ["By chance", byChance.toFixed(2)],
          ["Tips", formatCount(names.length)],
        ]}
      />
      <div class="panels">
        <Panel
          title="The best match"
          hint="It is fitted to these tips, so even noise shows some trend."
        >
          <Scatter
            file="cca-scores"
            label="The first pair of canonical scores"
            cloud={cloud}
            groups={[{ has: () => true, color: "var(--other)" }]}
          />
        </Panel>
        <Panel
          title="What chance gives"
          hint={`The same fit after each of ${shuffled.length} shuffles of the names.`}
        >
          <Shuffles result={result} />
        </Panel>
      </div>
      <Downloads
        offers={[
          [
            "Scores (TSV)",
            "cca-scores.tsv",
            (): Promise<Uint8Array> => engine.call("ccaTable", result),
          ],
        ]}
      />
    </>
  );
}

export function Agreement(): VNode {
  const { tree, [against.value]: other } = sources.value;
  const test = async (onProgress: OnProgress): Promise<Tested> => {
    const loaded = await treeOf(tree as Source);
    const { kernel, column } = await otherSide(loaded, other as Source);
    const tips = await tipKernelOf(loaded, kernelName.peek());
    const result = await engine.call("cca", tips, kernel, { seed }, onProgress);
    return {
      kernel: tips,
      result,
      verdict: verdictOf(result, column),
      cloud: cloudOf(result, column),
      notices: result.notices,
    };
  };
  const outcome = useJob("Correlating and shuffling", tree && other && test, [
    tree,
    other,
    kernelName.value,
    trait.wanted.value,
    gaussian.value,
  ]);
  const ofTrait = against.value === "traits";
  return (
    <Frame
      question={ofTrait ? "Does this trait follow the tree?" : "Do these two trees agree?"}
      method="Kernel CCA finds the pattern that the two share best. Shuffling the tips’ names shows how good a match chance alone would give."
      files={["tree", against.value]}
      outcome={outcome}
      settings={
        <>
          <SelectField
            label="Compare the tree with"
            value={against.value}
            onChange={setting(against)}
            choices={[
              ["traits", "A trait"],
              ["otherTree", "A second tree"],
            ]}
          />
          {ofTrait && other && trait.field("Trait")}
          {ofTrait && (
            <Checkbox
              label="Allow a curved relation (Gaussian)"
              value={gaussian.value}
              onChange={setting(gaussian)}
            />
          )}
          <TipKernelField kernel={kernelName} />
        </>
      }
    >
      {(tested): VNode => <Findings {...tested} />}
    </Frame>
  );
}
