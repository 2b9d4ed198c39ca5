import type { SmallNode } from "phylodpp";
import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { Cladogram } from "./cladogram.js";
import { Matrix } from "./matrix.js";
import { Answered, Card, Lead } from "./parts.js";
import { chooseTree, engine, type SmallTree, small, WithSmallTree } from "./trees.js";

const kernels = [
  ["ancestors", "Shared ancestors (chosen)"],
  ["normalized", "The same, normalized"],
  ["commute", "Commute time"],
  ["diffusion", "Diffusion"],
] as const;

type Pair = [SmallNode, SmallNode];

const twoPlaces = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  signDisplay: "negative",
});
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const inCell = (value: number): string =>
  twoPlaces.format(value).replace("0.", ".").replace("-", "−");

async function matricesOf({ tree, tips }: SmallTree): Promise<number[][][]> {
  return Promise.all(
    kernels.map(async ([name]) => {
      const kernel = await engine.keep("tipKernel", tree, name);
      const entries = await engine.call("gram", kernel);
      engine.release(kernel);
      return tips.map((_, row) => [
        ...entries.subarray(row * tips.length, (row + 1) * tips.length),
      ]);
    }),
  );
}

/** The sister tips farthest from the root and those nearest to it, if their depths differ. */
function sisterPairs({ tips }: SmallTree): Pair[] {
  const depthOf = ([tip]: Pair): number => tip.ancestors.length;
  const pairs = tips
    .flatMap((tip, place): Pair[] => {
      const sister = tips
        .slice(place + 1)
        .find(({ ancestors }) => ancestors.at(-2) === tip.ancestors.at(-2));
      return sister ? [[tip, sister]] : [];
    })
    .sort((one, other) => depthOf(other) - depthOf(one));
  const [deep, shallow] = [pairs[0], pairs.at(-1)];
  return deep && shallow && depthOf(deep) > depthOf(shallow) ? [deep, shallow] : [];
}

function Contrast({ pairs, values }: { pairs: Pair[]; values: number[][] }): VNode {
  const [deep, shallow] = pairs.map(([one, other]) => values[one.firstTip]?.[other.firstTip]) as [
    number,
    number,
  ];
  return (
    <p class="contrast">
      {threeDigits.format(deep)} <span class="muted">against</span> {threeDigits.format(shallow)}
      {deep > 0 && shallow > 0 && <b>× {(deep / shallow).toFixed(2)}</b>}
    </p>
  );
}

function Figure({ tree }: { tree: SmallTree }): VNode {
  const answer = useAnswer(() => matricesOf(tree), []);
  const names = tree.tips.map(({ name }) => name);
  const pairs = sisterPairs(tree);
  const [deep, shallow] = pairs.map(([one, other]) => `${one.name} and ${other.name}`);
  const isPair = (row: number, column: number): boolean =>
    pairs.some(([one, other]) => one.firstTip === row && other.firstTip === column);
  return (
    <div class="tree-and-findings">
      <Card title={deep ? `${deep} against ${shallow}` : "The tree"}>
        <Cladogram tree={tree} marked={pairs.flat().map(({ firstTip }) => firstTip)} />
        <p class="muted">
          {deep
            ? "Both pairs are sisters, but the first has more history in common. Their entries are outlined. A ratio near 1 means that the kernel cannot tell."
            : "This tree has no two pairs of sister tips at different depths to compare."}
        </p>
      </Card>
      <Answered answer={answer}>
        {(matrices): VNode => (
          <div class={`heat-maps${names.length > 8 ? " crowded" : ""}`}>
            {matrices.map((values, place) => {
              const title = kernels[place]?.[1] as string;
              return (
                <Card key={title} title={title}>
                  {deep && <Contrast pairs={pairs} values={values} />}
                  <Matrix
                    label={title}
                    rows={names}
                    columns={names}
                    values={values}
                    format={inCell}
                    isOutlined={isPair}
                  />
                </Card>
              );
            })}
          </div>
        )}
      </Answered>
    </div>
  );
}

export function RivalsStep(): VNode {
  const choice = chooseTree(["paper"], small);
  return (
    <>
      <Lead controls={choice.field}>
        Sisters at the end of a long common lineage should count as more alike than sisters near the
        root. The paper rejects three kernels for scoring the two cases about the same.
      </Lead>
      <WithSmallTree choice={choice}>{(tree): VNode => <Figure tree={tree} />}</WithSmallTree>
    </>
  );
}
