// Predict a class for the tips that lack one.

import type { VNode } from "preact";
import type { Kernel, OnProgress, SvmResult } from "#api";
import type { Kept } from "../engine/client.js";
import type { Look } from "../picture/look.js";
import type { LoadedTree } from "../state/trees.js";
import { Checkbox } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { Table } from "../ui/table.js";
import { formatAccuracy, hitsOf } from "./accuracy.js";
import { ColumnChoice } from "./columns.js";
import { Confusion } from "./confusion.js";
import { SavedTree } from "./figures.js";
import { type Source, sources } from "./files.js";
import { Downloads, Figures, Frame, Panel, setting, TipKernelField } from "./frame.js";
import { classColors, classGroups, Legend, legendOf, thinned } from "./scatter.js";
import {
  engine,
  jobSetting,
  seed,
  type TipKernelName,
  tipKernelOf,
  traitsOf,
  treeOf,
  useJob,
} from "./work.js";

const kernelName = jobSetting<TipKernelName>("predict.kernelName", "auto");
const balanced = jobSetting("predict.balanced", false);
const label = new ColumnChoice(
  "predict.label",
  ({ measurement, distinct }) => !measurement && distinct > 1 && distinct <= 50,
);

const farEntry = {
  label: "predicted, far from every label",
  color: "var(--muted)",
  glyph: "cross",
} as const;

const listedTips = 1000;

interface Predicted {
  loaded: LoadedTree;
  kernel: Kept<Kernel>;
  result: SvmResult;
  look: Look;
  unlabelled: number;
  firstRows: [tip: string, predicted: string, isFar: boolean][];
  notices: string[];
}

function lookOf({ classes, given, predicted, far }: SvmResult, unlabelled: Int32Array): Look {
  const isFar = new Set(far);
  const colors = classColors({ classes, given });
  const drawn = thinned(unlabelled.length).map((place) => unlabelled[place] as number);
  return {
    shading: { classes: new Uint8Array(given), colors, ordered: false },
    marks: colors.flatMap((color, code) =>
      (["ring", "cross"] as const).map((glyph) => ({
        tips: drawn.filter(
          (tip) => predicted[tip] === code && isFar.has(tip) === (glyph === "cross"),
        ),
        color,
        glyph,
        bare: true,
      })),
    ),
  };
}

async function predict(tree: Source, traits: Source, onProgress: OnProgress): Promise<Predicted> {
  const loaded = await treeOf(tree);
  const table = await traitsOf(loaded, traits);
  const { name: column } = await label.from(table);
  const kernel = await tipKernelOf(loaded, kernelName.peek());
  const labels = await engine.call("labelsOf", kernel, table, { column });
  const result = await engine.call(
    "svm",
    kernel,
    labels,
    { seed, balanced: balanced.peek() },
    onProgress,
  );
  const unlabelled = result.given
    .map((code, tip) => (code < 0 ? tip : -1))
    .filter((tip) => tip >= 0);
  const names = await engine.call("objectNames", kernel, unlabelled.slice(0, listedTips));
  const far = new Set(result.far);
  const classOf = (tip = 0): string => result.classes[result.predicted[tip] as number] as string;
  return {
    loaded,
    kernel,
    result,
    look: lookOf(result, unlabelled),
    unlabelled: unlabelled.length,
    firstRows: names.map((name, place) => [
      name,
      classOf(unlabelled[place]),
      far.has(unlabelled[place] as number),
    ]),
    notices: result.notices,
  };
}

function Findings({ loaded, kernel, result, look, unlabelled, firstRows }: Predicted): VNode {
  const { accuracy, baseline, cladeAccuracy = 0, folds, far = [] } = result;
  return (
    <>
      <Figures
        items={[
          [`Right among relatives (${hitsOf(result)}, ${folds} folds)`, formatAccuracy(accuracy)],
          ["Right with whole clades held out", formatAccuracy(cladeAccuracy)],
          ["Guessing the commonest class", formatAccuracy(baseline)],
          ["Tips predicted", formatCount(unlabelled)],
          ["Of them, far from every label", formatCount(far.length)],
        ]}
      />
      <div class="panels">
        <Panel
          title="Classes on the tree"
          hint={`Rings mark the tips whose class is predicted${far.length > 0 ? ", and crosses those far from every label" : ""}.`}
        >
          <SavedTree
            file="classes-tree"
            loaded={loaded}
            label="The tree, by class"
            look={look}
            legend={[...legendOf(classGroups(result)), ...(far.length > 0 ? [farEntry] : [])]}
          />
          <Legend groups={classGroups(result)} />
        </Panel>
        <Panel
          title="Hits and misses"
          hint="Each tip with a class, as predicted without its label."
        >
          <Confusion result={result} />
        </Panel>
      </div>
      <Downloads
        offers={[
          [
            "Predictions (TSV)",
            "predictions.tsv",
            (): Promise<Uint8Array> => engine.call("svmTable", kernel, result),
          ],
        ]}
      />
      {unlabelled > 0 && (
        <Panel
          title="Predictions"
          hint={
            unlabelled > listedTips
              ? `The first ${formatCount(listedTips)}. The download has all.`
              : undefined
          }
        >
          <div class="listing">
            <Table
              label="Predictions"
              rows={firstRows}
              columns={[
                { title: "Tip", isText: true, value: ([tip]): string => tip },
                { title: "Predicted class", isText: true, value: ([, name]): string => name },
                {
                  title: "Labelled relatives",
                  isText: true,
                  value: ([, , isFar]): string => (isFar ? "far away" : "near"),
                },
              ]}
            />
          </div>
        </Panel>
      )}
    </>
  );
}

export function Prediction(): VNode {
  const { tree, traits } = sources.value;
  const outcome = useJob(
    "Training and cross-validating",
    tree && traits && ((onProgress): Promise<Predicted> => predict(tree, traits, onProgress)),
    [tree, traits, kernelName.value, label.wanted.value, balanced.value],
  );
  return (
    <Frame
      question="Which class do the unlabelled tips have?"
      method="A support vector machine learns the classes from where they lie in the tree. Its accuracy is measured on tips that it was not shown: first at random, then a whole clade at a time."
      files={["tree", "traits"]}
      outcome={outcome}
      settings={
        <>
          {traits && label.field("Class to predict")}
          <Checkbox
            label="Weigh rare classes as much as common"
            value={balanced.value}
            onChange={setting(balanced)}
          />
          <TipKernelField kernel={kernelName} />
        </>
      }
    >
      {(result): VNode => <Findings {...result} />}
    </Frame>
  );
}
