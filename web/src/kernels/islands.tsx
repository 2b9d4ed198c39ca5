// Does my posterior have islands?

import type { VNode } from "preact";
import {
  type DiverseResult,
  InputError,
  type Kernel,
  type OnProgress,
  type PcaResult,
  type Ranking,
  type TreeSetOptions,
} from "#api";
import type { Kept } from "../engine/client.js";
import { Button } from "../ui/buttons.js";
import { Checkbox, NumberField, SelectField } from "../ui/fields.js";
import { counted, formatCount, formatPercent } from "../ui/format.js";
import { Table } from "../ui/table.js";
import { type Source, sources } from "./files.js";
import { Downloads, Figures, Frame, type Offer, Panel, setting } from "./frame.js";
import { type Cloud, type Group, pcaCloud, Scatter } from "./scatter.js";
import { engine, jobSetting, keepFile, orFault, useJob } from "./work.js";

const features = jobSetting<NonNullable<TreeSetOptions["features"]>>("trees.features", "splits");
const gaussian = jobSetting("trees.gaussian", false);
const lambda = jobSetting<number | undefined>("trees.lambda", undefined);
const time = jobSetting<number | undefined>("trees.time", undefined);
const burninPercent = jobSetting<number | undefined>("trees.burninPercent", 10);
const every = jobSetting<number | undefined>("trees.every", 1);
const diverseCount = jobSetting<number | undefined>("trees.diverseCount", 8);
const seed = jobSetting("trees.seed", 1);

const outlierCount = 3;

const usesPaths = (): boolean => features.value === "path" || features.value === "kendall-colijn";

type Drawn = Omit<DiverseResult, "seed">;

interface Mapped {
  kernel: Kept<Kernel>;
  pca: PcaResult;
  cloud: Cloud;
  trace: Cloud;
  /** From the centre outward. */
  ranking: Ranking;
  drawn: Drawn;
  notices: string[];
}

/** The other findings stand even where there are too many trees for a draw. */
async function drawDiverse(kernel: Kept<Kernel>, trees: number): Promise<Drawn> {
  const none = { indices: new Int32Array(), names: [], shares: new Float64Array(), notices: [] };
  const k = Math.min(diverseCount.peek() ?? 0, trees);
  if (k === 0) return none;
  const { value, fault } = await orFault(engine.call("diverse", kernel, { k, seed: seed.peek() }));
  return value ?? { ...none, notices: [`No diverse trees were drawn. ${fault?.message}`] };
}

async function mapTrees(source: Source, onProgress: OnProgress): Promise<Mapped> {
  const percent = burninPercent.peek() ?? 0;
  if (percent < 0 || percent >= 100)
    throw new InputError("The burn-in must be at least 0% and below 100%.");
  const options = {
    features: features.peek(),
    gaussian: gaussian.peek(),
    burnin: percent / 100,
    every: every.peek(),
    lambda: usesPaths() ? lambda.peek() : undefined,
    time: features.peek() === "nni" ? time.peek() : undefined,
  };
  const kernel = await keepFile("trees", source, Object.values(options), (bytes) =>
    engine.keep("treeSetKernel", bytes, options),
  );
  const ranking = await engine.call("nearest", kernel);
  const diverse = await drawDiverse(kernel, ranking.names.length);
  const ends = [...ranking.indices.slice(0, 1), ...ranking.indices.slice(-outlierCount)];
  const { pca, cloud } = await pcaCloud(kernel, onProgress, [...ends, ...diverse.indices]);
  const points = cloud.points.map((point) => ({
    ...point,
    x: Number(point.name.replace(/\D/g, "")),
    y: point.x,
  }));
  const trace = { ...cloud, points, xLabel: "Place in the file", yLabel: "PC1" };
  return {
    kernel,
    pca,
    cloud,
    trace,
    ranking,
    drawn: diverse,
    notices: [...pca.notices, ...diverse.notices],
  };
}

function DiverseTrees({ drawn: { names, shares } }: { drawn: Drawn }): VNode {
  const shareOf = (row: number): number => shares[row] as number;
  return (
    <Panel
      title={`Diverse trees, seed ${seed.value}`}
      hint="Each stands for the trees to which it is the nearest."
    >
      <div class="listing">
        <Table
          label="Diverse trees"
          rows={[...names.keys()].sort((one, other) => shareOf(other) - shareOf(one))}
          columns={[
            { title: "Tree", isText: true, value: (row): string => names[row] as string },
            {
              title: "Stands for",
              value: shareOf,
              show: (row): string => formatPercent(shareOf(row)),
            },
          ]}
        />
      </div>
      <div>
        <Button icon="play" onClick={(): void => setting(seed)(seed.value + 1)}>
          Draw again
        </Button>
      </div>
    </Panel>
  );
}

function Findings({ kernel, pca, cloud, trace, ranking, drawn }: Mapped): VNode {
  const diverse = drawn.indices;
  const central = ranking.indices.slice(0, 1);
  const farthest = Math.min(outlierCount, cloud.total - 1);
  const outliers = ranking.indices.slice(-farthest);
  const numbers = (names: string[]): string =>
    names.map((name) => name.replace("tree_", "")).join(", ");
  const groups: Group[] = [
    { has: () => true, color: "var(--branch)", radius: 3 },
    {
      label: diverse.length > 0 ? "diverse" : undefined,
      has: (tree) => diverse.includes(tree),
      color: "var(--pick)",
      radius: 5,
    },
    {
      label: "most central",
      has: (tree) => central.includes(tree),
      color: "var(--other)",
      radius: 6,
    },
    {
      label: "outliers",
      has: (tree) => outliers.includes(tree),
      color: "var(--ink)",
      radius: 7,
      hollow: true,
    },
  ];
  const offers: Offer[] = [
    [
      "Central tree",
      "central-tree.nwk",
      (): Promise<Uint8Array> => engine.call("treesNewick", kernel, central),
    ],
    [
      "Coordinates (TSV)",
      "trees-pca.tsv",
      (): Promise<Uint8Array> => engine.call("pcaTable", kernel, pca),
    ],
    [
      "Distances to the centre (TSV)",
      "trees-centre.tsv",
      (): Promise<Uint8Array> => engine.call("rankingTable", ranking),
    ],
  ];
  if (diverse.length > 0) {
    offers.unshift([
      counted(diverse.length, "diverse tree"),
      "diverse-trees.nwk",
      (): Promise<Uint8Array> => engine.call("treesNewick", kernel, diverse),
    ]);
  }
  return (
    <>
      <Figures
        items={[
          ["Trees compared", formatCount(cloud.total)],
          ["Most central tree", numbers(ranking.names.slice(0, 1))],
          ["Farthest from the centre", numbers(ranking.names.slice(-farthest).reverse())],
        ]}
      />
      <div class="panels">
        <Panel
          title="The trees in two dimensions"
          hint="Separate clouds are islands. Equal trees share one point."
        >
          <Scatter
            file="trees-pca"
            label="Principal components of the trees"
            cloud={cloud}
            groups={groups}
          />
        </Panel>
        <Panel title="Along the run" hint="A chain that mixes well crosses between islands often.">
          <Scatter
            file="trees-trace"
            label="The first component of each tree, in file order"
            cloud={trace}
            groups={groups}
          />
        </Panel>
      </div>
      {diverse.length > 0 && <DiverseTrees drawn={drawn} />}
      <Downloads offers={offers} />
    </>
  );
}

export function Islands(): VNode {
  const { trees } = sources.value;
  const outcome = useJob(
    "Comparing the trees",
    trees && ((onProgress): Promise<Mapped> => mapTrees(trees, onProgress)),
    [
      trees,
      ...[features, gaussian, lambda, time, burninPercent, every, diverseCount, seed].map(
        ({ value }) => value,
      ),
    ],
  );
  return (
    <Frame
      question="Does my posterior have islands?"
      method="Each point is a whole tree, placed by kernel PCA. The diverse trees are the most central of each island, and a random draw of others that differ from them."
      files={["trees"]}
      outcome={outcome}
      settings={
        <>
          <NumberField
            label="Burn-in (%)"
            hint="Use 0 for a bootstrap."
            min={0}
            max={99}
            value={burninPercent.value}
            onChange={setting(burninPercent)}
          />
          <NumberField
            label="Thinning"
            hint="Keeps one tree in this many."
            min={1}
            value={every.value}
            onChange={setting(every)}
          />
          <NumberField
            label="Diverse trees to draw"
            min={0}
            value={diverseCount.value}
            onChange={setting(diverseCount)}
          />
          <SelectField
            label="Similarity of trees (kernel)"
            value={features.value}
            onChange={setting(features)}
            choices={[
              ["splits", "Splits (Robinson–Foulds)"],
              ["branch-score", "Branch score"],
              ["path", "Path difference"],
              ["kendall-colijn", "Kendall–Colijn (rooted)"],
              ["nni", "NNI diffusion (up to 8 tips)"],
            ]}
          />
          {usesPaths() && (
            <NumberField
              label="Weight of branch lengths (λ)"
              hint="From 0, which only counts branches, to 1."
              {...{ min: 0, max: 1, step: 0.1, placeholder: "0" }}
              value={lambda.value}
              onChange={setting(lambda)}
            />
          )}
          {features.value === "nni" && (
            <NumberField
              label="Time of diffusion"
              {...{ min: 0, step: "any", placeholder: "1" }}
              value={time.value}
              onChange={setting(time)}
            />
          )}
          <Checkbox
            label="Stress close neighbours (Gaussian)"
            value={gaussian.value}
            onChange={setting(gaussian)}
          />
        </>
      }
    >
      {(result): VNode => <Findings {...result} />}
    </Frame>
  );
}
