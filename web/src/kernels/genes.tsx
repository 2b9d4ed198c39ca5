// Which genes evolved together?
import { signal } from "@preact/signals";
import type { GeneOptions, Kernel, OnProgress, PcaResult, Ranking, SvmResult } from "phylodpp";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Kept } from "../engine/client.js";
import { useAnswer } from "../engine/use-answer.js";
import { NumberField, SelectField, TextField } from "../ui/fields.js";
import { Fold } from "../ui/fold.js";
import { formatCount, formatPercent } from "../ui/format.js";
import { type Column, Table } from "../ui/table.js";
import { ColumnChoice } from "./columns.js";
import { type Source, sources } from "./files.js";
import { Downloads, type Figure, Figures, Frame, type Offer, Panel, setting } from "./frame.js";
import { type Cloud, classGroups, pcaCloud, Scatter } from "./scatter.js";
import { engine, keepFile, seed, treeOf, useJob } from "./work.js";

const form = signal<NonNullable<GeneOptions["form"]>>("clades");
const stay = signal<number | undefined>();
const present = signal<number | undefined>();
const wantedFunction = signal("");
const column = new ColumnChoice(({ measurement }) => !measurement);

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

function figuresOf(classified: SvmResult): Figure[] {
  const { accuracy, baseline, rocArea } = classified;
  const area: Figure[] =
    rocArea === undefined ? [] : [["ROC area (chance is 0.50)", rocArea.toFixed(2)]];
  return [
    ...area,
    ["Function right, cross-validated", formatPercent(accuracy)],
    ["Guessing the commonest", formatPercent(baseline)],
    ["Genes", formatCount(classified.given.length)],
  ];
}

/** A row is a place in the ranking. */
function columnsOf(
  { names, indices, distances }: Ranking,
  classified?: SvmResult,
): Column<number>[] {
  const distanceAt = (row: number): number => distances[row] as number;
  const functionAt = (row: number): string =>
    classified?.classes[classified.given[indices[row] as number] as number] ?? "";
  return [
    { title: "Gene", isText: true, value: (row): string => names[row] as string },
    ...(classified ? [{ title: "Function", isText: true, value: functionAt }] : []),
    { title: "Distance", value: distanceAt, show: (row): string => distanceAt(row).toFixed(3) },
  ];
}

function Findings({ kernel, pca, cloud, classified }: Compared): VNode {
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
      "genes-pca.tsv",
      (): Promise<string> => engine.call("pcaTable", kernel, pca),
    ],
  ];
  if (near) {
    const ranked = async (): Promise<string> =>
      engine.call("rankingTable", await engine.call("nearest", kernel, { to }));
    offers.push(["Nearest genes (TSV)", "nearest-genes.tsv", ranked]);
  }
  if (classified)
    offers.push([
      "Predicted functions (TSV)",
      "functions.tsv",
      (): Promise<string> => engine.call("svmTable", kernel, classified),
    ]);
  const groups = classified
    ? classGroups(classified)
    : [{ has: (): boolean => true, color: "var(--other)" }];
  return (
    <>
      {classified && <Figures items={figuresOf(classified)} />}
      <div class="panels">
        <Panel title="The genes in two dimensions" hint="Click a gene to list its neighbours.">
          <Scatter
            label="Principal components of the genes"
            cloud={cloud}
            inputs={[own]}
            groups={[
              ...groups,
              { has: (gene) => gene === own, color: "var(--ink)", radius: 8, hollow: true },
            ]}
            onSelect={({ name }): void => setTyped(name)}
          />
        </Panel>
        <Panel title="Nearest profiles">
          <TextField label="To the gene" value={to} onChange={setTyped} hint={error} />
          {near && (
            <div class="listing">
              <Table
                label="Nearest genes"
                rows={[...near.names.keys()]}
                columns={columnsOf(near, classified)}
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
      label="Function to predict"
      value={positiveClass() ?? ""}
      onChange={setting(wantedFunction)}
      choices={distinct > mostClasses ? each : [["", "All at once"], ...each]}
    />
  );
}

export function Genes(): VNode {
  const { tree, profiles, functions } = sources.value;
  const options = { form: form.value, stay: stay.value, present: present.value };
  const compare = async (onProgress: OnProgress): Promise<Compared> => {
    const loaded = await treeOf(tree as Source);
    const kernel = await keepFile(
      "genes",
      profiles as Source,
      [loaded, ...Object.values(options)],
      (bytes) => engine.keep("profileKernel", loaded.tree, bytes, options),
    );
    const classified = functions && (await classify(kernel, functions, onProgress));
    const { pca, cloud } = await pcaCloud(kernel, onProgress);
    return {
      kernel,
      pca,
      cloud,
      classified,
      notices: [...pca.notices, ...(classified?.notices ?? [])],
    };
  };
  const outcome = useJob("Comparing the genes", tree && profiles && compare, [
    ...[tree, profiles, functions, column.wanted.value, wantedFunction.value],
    ...Object.values(options),
  ]);
  const chance = { min: 0, max: 1, step: 0.05, placeholder: "0.9" };
  return (
    <Frame
      question="Which genes evolved together?"
      method="Two genes are alike where the same gains and losses along the tree explain both. Such genes often share a function."
      files={["tree", "profiles", "functions"]}
      outcome={outcome}
      settings={
        <>
          {functions && column.field("Column of functions")}
          {functions && <FunctionField />}
          <SelectField
            label="Similarity of genes (kernel)"
            value={form.value}
            onChange={setting(form)}
            choices={[
              ["clades", "Tree kernel, clade by clade"],
              ["normalized", "Tree kernel, whole tree"],
              ["dot", "Dot product, ignoring the tree"],
            ]}
          />
          <Fold title="Model of gain and loss">
            <NumberField
              label="Chance that a branch keeps its state"
              {...chance}
              value={stay.value}
              onChange={setting(stay)}
            />
            <NumberField
              label="Chance that the root has a gene"
              {...chance}
              value={present.value}
              onChange={setting(present)}
            />
          </Fold>
        </>
      }
    >
      {(result): VNode => <Findings key={result.kernel.id} {...result} />}
    </Frame>
  );
}
