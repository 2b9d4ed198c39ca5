// Where does my sample lie?

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Kernel, OnProgress, PcaResult } from "#api";
import type { Kept } from "../engine/client.js";
import type { Mark } from "../picture/look.js";
import type { LoadedTree } from "../state/trees.js";
import { counted, formatCount } from "../ui/format.js";
import { ColourField, type Colouring, colourColumn, colouringOf } from "./colouring.js";
import { SavedTree } from "./figures.js";
import { type Source, sources } from "./files.js";
import { Downloads, Frame, Panel, TipKernelField } from "./frame.js";
import { type Cloud, legendOf, pcaCloud, Scatter } from "./scatter.js";
import {
  engine,
  jobSetting,
  keepFile,
  type TipKernelName,
  tipKernelOf,
  traitsOf,
  treeOf,
  useJob,
} from "./work.js";

const kernelName = jobSetting<TipKernelName>("place.kernelName", "auto");

interface Picks {
  tips: Int32Array;
  notices: string[];
}

interface Placed {
  loaded: LoadedTree;
  kernel: Kept<Kernel>;
  pca: PcaResult;
  cloud: Cloud;
  picks: Picks;
  colouring?: Colouring;
  notices: string[];
}

async function listedPicks({ tree }: LoadedTree, source: Source): Promise<Picks> {
  const names = await keepFile("picks", source, [tree], (bytes) =>
    engine.keep("readTipList", bytes, tree),
  );
  const { tips, unmatched } = await engine.call("matchNames", tree, names);
  const strays = await engine.call("describeUnmatched", unmatched);
  return { tips, notices: strays ? [`Not in the tree: ${strays}.`] : [] };
}

function Findings({ loaded, kernel, pca, cloud, picks, colouring }: Placed): VNode {
  const [chosen, setChosen] = useState<{ cloud: Cloud; firstTip: number; tips: number }>();
  const selected = chosen?.cloud === cloud ? chosen : undefined;
  const isSelected = (tip: number): boolean =>
    selected !== undefined && tip >= selected.firstTip && tip < selected.firstTip + selected.tips;
  const picked = useMemo(() => new Set(picks.tips), [picks]);
  const marks = useMemo((): Mark[] => {
    const tips = cloud.points
      .map(({ index }) => index)
      .filter(isSelected)
      .sort((one, other) => one - other);
    return [
      { tips, color: "var(--ink)", bare: tips.length > 1 },
      { tips: picks.tips, color: "var(--pick)" },
    ];
  }, [picks, selected]);
  return (
    <>
      <div class="panels">
        <Panel title="The tips in two dimensions" hint="Click a point to find it in the tree.">
          <Scatter
            label="Principal components of the tips, with the sample marked"
            cloud={cloud}
            inputs={[selected]}
            file="tips-pca"
            onSelect={({ index }): void => setChosen({ cloud, firstTip: index, tips: 1 })}
            groups={[
              ...(colouring?.groups ?? [
                {
                  label: counted(cloud.total, "tip"),
                  has: () => true,
                  color: "var(--branch)",
                  radius: 3,
                },
              ]),
              {
                label: picked.size > 0 ? `the sample of ${formatCount(picked.size)}` : undefined,
                has: (tip) => picked.has(tip),
                color: "var(--pick)",
                radius: picked.size > 200 ? 1.8 : 5,
                hollow: colouring !== undefined,
              },
              {
                label: selected && "selected",
                has: isSelected,
                color: "var(--ink)",
                radius: 7,
                hollow: true,
              },
            ]}
          />
        </Panel>
        <Panel title="The same tips in the tree" hint="Click a clade to find it in the plot.">
          <SavedTree
            file="sample-tree"
            loaded={loaded}
            label="The tree, with the sample marked"
            look={{ marks, shading: colouring?.shading }}
            legend={colouring && legendOf(colouring.groups)}
            onSelect={({ firstTip, tips }): void => setChosen({ cloud, firstTip, tips })}
          />
        </Panel>
      </div>
      <Downloads
        offers={[
          [
            "Coordinates (TSV)",
            "tips-pca.tsv",
            (): Promise<Uint8Array> => engine.call("pcaTable", kernel, pca),
          ],
        ]}
      />
    </>
  );
}

export function Placement(): VNode {
  const { tree, picks: list, traits } = sources.value;
  const place = async (onProgress: OnProgress): Promise<Placed> => {
    const loaded = await treeOf(tree as Source);
    const kernel = await tipKernelOf(loaded, kernelName.peek());
    const picks = list?.content
      ? await listedPicks(loaded, list)
      : { tips: list?.tips ?? new Int32Array(), notices: [] };
    const colouring = traits && (await colouringOf(await traitsOf(loaded, traits)));
    const { pca, cloud } = await pcaCloud(kernel, onProgress, picks.tips);
    const unmarked = list
      ? []
      : ["To mark a sample, give its list, or draw one in the Sample view."];
    return {
      loaded,
      kernel,
      pca,
      cloud,
      picks,
      colouring,
      notices: [...pca.notices, ...picks.notices, ...unmarked],
    };
  };
  const outcome = useJob("Finding principal components", tree && place, [
    tree,
    list,
    traits,
    colourColumn.value,
    kernelName.value,
  ]);
  return (
    <Frame
      question="Where does my sample lie?"
      method="Kernel PCA lays out the tips so that close relatives lie together. A good sample reaches every cluster."
      files={["tree", "picks", "traits"]}
      optional={["picks", "traits"]}
      outcome={outcome}
      settings={
        <>
          {traits && <ColourField />}
          <TipKernelField kernel={kernelName} />
        </>
      }
    >
      {(result): VNode => <Findings {...result} />}
    </Frame>
  );
}
