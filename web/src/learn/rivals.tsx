import type { VNode } from "preact";
import type { SmallNode } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { SelectField } from "../ui/fields.js";
import { Cladogram } from "./cladogram.js";
import { Matrix } from "./matrix.js";
import { Answered, Card, Lead } from "./parts.js";
import { wholeSetting } from "./settings.js";
import { chooseTree, engine, type SmallTree, WithSmallTree } from "./trees.js";

const kernels = [
  ["ancestors", "Shared ancestors", "The paper’s choice"],
  ["normalized", "Normalized", "The same, scaled to a diagonal of 1"],
  ["commute", "Commute time", "From a random walk’s round trips"],
  ["diffusion", "Diffusion", "Heat that spreads from tip to tip"],
] as const;

type Pair = [SmallNode, SmallNode];

const twoPlaces = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  signDisplay: "negative",
});
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const inCell = (value: number): string =>
  twoPlaces.format(value).replace(/\b0\./, ".").replace("-", "−");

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

const nameOf = ([one, other]: Pair): string => `${one.name} and ${other.name}`;

/** The places of the sisters farthest from the root and of those nearest to it, or of any pairs. */
function usualPairs(pairs: Pair[]): [number, number] {
  const areSisters = ([one, other]: Pair): boolean =>
    one.ancestors.at(-2) === other.ancestors.at(-2);
  const sisters = pairs
    .filter(areSisters)
    .sort(([one], [other]) => other.ancestors.length - one.ancestors.length)
    .map((pair) => pairs.indexOf(pair));
  const deepest = sisters[0] ?? 0;
  const last = sisters.length > 1 ? (sisters.at(-1) as number) : pairs.length - 1;
  return [deepest, last === deepest ? 0 : last];
}

function Contrast(props: { pairs: Pair[]; values: number[][] }): VNode {
  const [first, second] = props.pairs.map(
    ([one, other]) => props.values[one.firstTip]?.[other.firstTip],
  ) as [number, number];
  const [one, other] = [first, second].map((value) => threeDigits.format(value).replace("-", "−"));
  return (
    <span class="contrast">
      {one} {first > 0 && second > 0 ? "÷" : "and"} {other}
      {first > 0 && second > 0 && <b> = {threeDigits.format(first / second)}</b>}
    </span>
  );
}

function Figure({ tree }: { tree: SmallTree }): VNode {
  const answer = useAnswer(() => matricesOf(tree), []);
  const names = tree.tips.map(({ name }) => name);
  const everyPair = tree.tips.flatMap((tip, place) =>
    tree.tips.slice(place + 1).map((other): Pair => [tip, other]),
  );
  const choices = everyPair.map((pair, place) => [String(place), nameOf(pair)] as const);
  const chosen = usualPairs(everyPair).map((usual, place) =>
    wholeSetting(place === 0 ? "first" : "second", usual, 0, everyPair.length - 1),
  );
  const pairs = chosen.map(({ value }) => everyPair[value] as Pair);
  const isPair = (row: number, column: number): boolean =>
    pairs.some(([one, other]) => one.firstTip === row && other.firstTip === column);
  return (
    <div class="tree-and-findings">
      <Card title="Two pairs of tips">
        <div class="pairs">
          {chosen.map(({ value, onChange }, place) => (
            <SelectField
              key={place}
              label={place === 0 ? "First pair" : "Second pair"}
              value={String(value)}
              choices={choices}
              onChange={(pair): void => onChange(Number(pair))}
            />
          ))}
        </div>
        <Cladogram tree={tree} marked={pairs.flat().map(({ firstTip }) => firstTip)} />
      </Card>
      <Answered answer={answer}>
        {(matrices): VNode => (
          <div class={`heat-maps${names.length > 8 ? " crowded" : ""}`}>
            {kernels.map(([, title, about], place) => {
              const values = matrices[place] as number[][];
              return (
                <Card key={title} title={title} aside={<Contrast pairs={pairs} values={values} />}>
                  <p class="hint">{about}</p>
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
  const choice = chooseTree(["paper"]);
  return (
    <>
      <Lead heading="Why not another kernel?" controls={choice.field}>
        Sisters at the end of a long common lineage should count as more alike than sisters near the
        root. Each card divides its two outlined entries: a ratio near 1 means that a kernel cannot
        tell them apart. For that the paper rejects three kernels.
      </Lead>
      <WithSmallTree choice={choice}>{(tree): VNode => <Figure tree={tree} />}</WithSmallTree>
    </>
  );
}
