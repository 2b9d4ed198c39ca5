// Which genes, or which sites of an alignment, evolved together?
import { signal } from "@preact/signals";
import type { Kernel, OnProgress, PcaResult, Ranking, SvmResult } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Kept } from "../engine/client.js";
import { useAnswer } from "../engine/use-answer.js";
import { SelectField, TextField } from "../ui/fields.js";
import { formatCount, formatPercent } from "../ui/format.js";
import { type Column, Table } from "../ui/table.js";
import { ColumnChoice } from "./columns.js";
import { type Source, sources } from "./files.js";
import { Downloads, type Figure, Figures, Frame, type Offer, Panel, setting } from "./frame.js";
import { ModelFields, modelOptions, objects } from "./profile-model.js";
import { type Cloud, classGroups, pcaCloud, Scatter } from "./scatter.js";
import { engine, keepFile, seed, treeOf, useJob } from "./work.js";

const kinds = {
  gene: {
    slots: ["profiles", "functions"],
    maker: "profileKernel",
    title: "Gene",
    classes: "functions",
    classTitle: "Function",
    method:
      "Two genes are alike where the same gains and losses along the tree explain both. Such genes often share a function.",
  },
  site: {
    slots: ["alignment", "siteClasses"],
    maker: "alignmentKernel",
    title: "Site",
    classes: "classes",
    classTitle: "Class",
    method:
      "Two sites are alike where the same bases and changes explain both. The commonest base sets the main clusters.",
  },
} as const;

type Objects = keyof typeof kinds;

const wantedFunction = signal("");
const column = new ColumnChoice(({ measurement, distinct }) => !measurement && distinct > 1);

const listedGenes = 50;
/** With more functions than this, one is set against the rest. */
const mostClasses = 12;

/** The function to set against the others, or none for all at once. */
function positiveClass(): string | undefined {
  const { commonest = [], distinct = 0 } = column.current ?? {};
  if (commonest.includes(wantedFunction.value)) return wantedFunction.value;
  return distinct > mostClasses ? commonest[0] : undefined;
}

interface Compared {
  of: Objects;
  kernel: Kept<Kernel>;
  pca: PcaResult;
  cloud: Cloud;
  classified?: SvmResult;
  notices: string[];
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

function figuresOf(classified: SvmResult, of: Objects): Figure[] {
  const { accuracy, baseline, rocArea } = classified;
  const area: Figure[] =
    rocArea === undefined ? [] : [["ROC area (chance is 0.50)", rocArea.toFixed(2)]];
  return [
    ...area,
    [`${kinds[of].classTitle} right, cross-validated`, formatPercent(accuracy)],
    ["Guessing the commonest", formatPercent(baseline)],
    [`${kinds[of].title}s`, formatCount(classified.given.length)],
  ];
}

/** A row is a place in the ranking. */
function columnsOf(
  { names, indices, distances }: Ranking,
  of: Objects,
  classified?: SvmResult,
): Column<number>[] {
  const distanceAt = (row: number): number => distances[row] as number;
  const functionAt = (row: number): string =>
    classified?.classes[classified.given[indices[row] as number] as number] ?? "";
  return [
    { title: kinds[of].title, isText: true, value: (row): string => names[row] as string },
    ...(classified ? [{ title: kinds[of].classTitle, isText: true, value: functionAt }] : []),
    { title: "Distance", value: distanceAt, show: (row): string => distanceAt(row).toFixed(3) },
  ];
}

function Findings({ of, kernel, pca, cloud, classified }: Compared): VNode {
  const [typed, setTyped] = useState<string>();
  const to = typed ?? cloud.points[0]?.name ?? "";
  const { value: near, error } = useAnswer(
    () => engine.call("nearest", kernel, { to, count: listedGenes }),
    [kernel, to],
  );
  const own = cloud.points.find(({ name }) => name === to)?.index;
  const offers: Offer[] = [
    [
      "Coordinates (TSV)",
      `${of}s-pca.tsv`,
      (): Promise<Uint8Array> => engine.call("pcaTable", kernel, pca),
    ],
  ];
  if (near) {
    const ranked = async (): Promise<Uint8Array> =>
      engine.call("rankingTable", await engine.call("nearest", kernel, { to }));
    offers.push([`Nearest ${of}s (TSV)`, `nearest-${of}s.tsv`, ranked]);
  }
  if (classified)
    offers.push([
      `Predicted ${kinds[of].classes} (TSV)`,
      `${kinds[of].classes}.tsv`,
      (): Promise<Uint8Array> => engine.call("svmTable", kernel, classified),
    ]);
  const groups = classified
    ? classGroups(classified)
    : [{ has: (): boolean => true, color: "var(--other)" }];
  return (
    <>
      {classified && <Figures items={figuresOf(classified, of)} />}
      <div class="panels">
        <Panel
          title={`The ${of}s in two dimensions`}
          hint={`Click a ${of} to list its neighbours.`}
        >
          <Scatter
            label={`Principal components of the ${of}s`}
            file={`${of}s-pca`}
            cloud={cloud}
            inputs={[own]}
            groups={[
              ...groups,
              {
                label: own === undefined ? undefined : to,
                has: (index) => index === own,
                color: "var(--ink)",
                radius: 8,
                hollow: true,
              },
            ]}
            onSelect={({ name }): void => setTyped(name)}
          />
        </Panel>
        <Panel title="Nearest profiles">
          <TextField label={`To the ${of}`} value={to} onChange={setTyped} hint={error} />
          {near && (
            <div class="listing">
              <Table
                label={`Nearest ${of}s`}
                rows={[...near.names.keys()]}
                columns={columnsOf(near, of, classified)}
              />
            </div>
          )}
        </Panel>
      </div>
      <Downloads offers={offers} />
    </>
  );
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
    const classified = functions && (await classify(kernel, functions, onProgress));
    const { pca, cloud } = await pcaCloud(kernel, onProgress);
    return {
      of,
      kernel,
      pca,
      cloud,
      classified,
      notices: [...pca.notices, ...(classified?.notices ?? [])],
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
      {(result): VNode => <Findings key={result.kernel.id} {...result} />}
    </Frame>
  );
}
