// Which genes, or which sites of an alignment, evolved together?

import type { VNode } from "preact";
import type { Kernel, OnProgress, SvmResult } from "#api";
import type { Kept } from "../engine/client.js";
import { SelectField } from "../ui/fields.js";
import { ColumnChoice } from "./columns.js";
import { type Source, sources } from "./files.js";
import { Frame, setting } from "./frame.js";
import { type Compared, GeneFindings } from "./gene-findings.js";
import { kinds, ModelFields, modelOptions, objects } from "./profile-model.js";
import { pcaCloud } from "./scatter.js";
import { engine, jobSetting, keepFile, orFault, seed, treeOf, useJob } from "./work.js";

const wantedFunction = jobSetting("genes.wantedFunction", "");
const column = new ColumnChoice(
  "genes.column",
  ({ measurement, distinct }) => !measurement && distinct > 1,
);

/** With more functions than this, one is set against the rest. */
const mostClasses = 12;

/** The function to set against the others, or none for all at once. */
function positiveClass(): string | undefined {
  const { commonest = [], distinct = 0 } = column.current ?? {};
  if (commonest.includes(wantedFunction.value)) return wantedFunction.value;
  return distinct > mostClasses ? commonest[0] : undefined;
}

async function classify(
  kernel: Kept<Kernel>,
  source: Source,
  onProgress: OnProgress,
): Promise<SvmResult> {
  const table = await keepFile("functions", source, [], (bytes) => engine.keep("readTable", bytes));
  const { name } = await column.from(table);
  const labels = await engine.call("labelsOf", kernel, table, {
    column: name,
    positive: positiveClass(),
  });
  return engine.call("svm", kernel, labels, { seed }, onProgress);
}

function FunctionField(): VNode | null {
  if (!column.current) return null;
  const { commonest, distinct } = column.current;
  const each = commonest.map((name) => [name, `${name} against the rest`] as const);
  return (
    <SelectField
      label={`${kinds[objects.value].classTitle} to predict`}
      value={positiveClass() ?? ""}
      onChange={setting(wantedFunction)}
      choices={distinct > mostClasses ? each : [["", "All at once"], ...each]}
    />
  );
}

export function Genes(): VNode {
  const of = objects.value;
  const { slots, maker, method, classes } = kinds[of];
  const { tree, [slots[0]]: profiles, [slots[1]]: functions } = sources.value;
  const options = modelOptions.value;
  const compare = async (onProgress: OnProgress): Promise<Compared> => {
    const loaded = await treeOf(tree as Source);
    const kernel = await keepFile("genes", profiles as Source, [loaded, options], (bytes) =>
      engine.keep(maker, loaded.tree, bytes, options),
    );
    const classes = functions && (await orFault(classify(kernel, functions, onProgress)));
    const plot = await orFault(pcaCloud(kernel, onProgress));
    const { notices } = await engine.read(kernel, "notices");
    const [first = ""] = await engine.call("objectNames", kernel, [0]);
    return {
      of,
      kernel,
      first,
      plot: plot.value,
      classified: classes?.value,
      classFault: classes?.fault?.message,
      notices: [
        ...(plot.value?.pca.notices ?? [...notices, `There is no plot. ${plot.fault?.message}`]),
        ...(classes?.value?.notices ?? []),
      ],
    };
  };
  const outcome = useJob(`Comparing the ${of}s`, tree && profiles && compare, [
    ...[tree, profiles, functions, options],
    ...[column.wanted.value, wantedFunction.value],
  ]);
  return (
    <Frame
      question={`Which ${of}s evolved together?`}
      method={method}
      files={["tree", ...slots]}
      optional={[slots[1]]}
      outcome={outcome}
      settings={
        <>
          <SelectField
            label="What to compare"
            value={of}
            onChange={setting(objects)}
            choices={[
              ["gene", "Genes, present or absent"],
              ["site", "Sites of a DNA alignment"],
            ]}
          />
          {functions && column.field(`Column of ${classes}`)}
          {functions && <FunctionField />}
          <ModelFields />
        </>
      }
    >
      {(result): VNode => <GeneFindings key={result.kernel.id} {...result} />}
    </Frame>
  );
}
