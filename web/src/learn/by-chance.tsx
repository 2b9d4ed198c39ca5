// Step B: what an oversampled clade does to a random sample.

import type { VNode } from "preact";
import type { Draw, SmallNode } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { Button } from "../ui/buttons.js";
import { formatPercent } from "../ui/format.js";
import { contenders, type Trial, tryEach } from "./contenders.js";
import {
  chooseStrains,
  drawsOfMice,
  isMouse,
  MiceBars,
  miceIn,
  picksOfMice,
  withMice,
} from "./mice.js";
import { Answered, Card, Lead, Readouts } from "./parts.js";
import { Phylogram } from "./phylogram.js";
import { wholeSetting } from "./settings.js";
import { engine, type SmallTree, WithSmallTree } from "./trees.js";

const { uniform, paper, maxPd } = contenders;

interface Found {
  strains: number;
  tips: number;
  trials: Trial[];
  /** The exact mean number of mice in a draw of the paper's k-DPP. */
  expected: number;
}

async function drawWithMice(strains: number): Promise<Found> {
  const tree = await withMice(strains);
  const k = picksOfMice;
  const [trials, names, chances] = await Promise.all([
    tryEach(engine, [uniform, paper, maxPd], { tree, k, draws: drawsOfMice, seed: 1 }),
    engine.call("tipNames", tree.tree),
    engine.call("probabilities", tree.tree, { ...paper.settings, k }),
  ]);
  const expected = names.reduce(
    (sum, name, tip) => sum + (isMouse(name) ? (chances[tip] as number) : 0),
    0,
  );
  return { strains, tips: names.length, trials, expected };
}

/** The strains share one row of the tree. */
function OneDraw({ tree, found: { strains, trials } }: { tree: SmallTree; found: Found }): VNode {
  const shown = wholeSetting("draw", 1, 1, drawsOfMice);
  const draw = trials[0]?.draws[shown.value - 1] as Draw;
  const mice = miceIn(draw);
  const marked = tree.tips
    .filter(({ fullName }) => (isMouse(fullName) ? mice > 0 : draw.tips.includes(fullName)))
    .map(({ firstTip }) => firstTip);
  const labelOf = ({ name }: SmallNode): string =>
    isMouse(name) && strains > 1 ? `${mice} of ${strains} mice` : name;
  const next = (
    <Button icon="play" onClick={(): void => shown.onChange((shown.value % drawsOfMice) + 1)}>
      Draw again
    </Button>
  );
  return (
    <Card title={`Uniform draw ${shown.value}`} aside={next}>
      <Phylogram tree={tree} marked={marked} labelOf={labelOf} />
    </Card>
  );
}

function Findings({ found }: { found: Found }): VNode {
  const { strains, tips, trials, expected } = found;
  return (
    <div class="stack">
      <MiceBars trials={trials} />
      <Card title="What to expect">
        <Readouts
          items={[
            [`Mice among the ${tips} tips`, formatPercent(strains / tips)],
            ["Mice in a uniform draw", ((picksOfMice * strains) / tips).toFixed(1)],
            ["Mice in the paper’s k-DPP", expected.toFixed(1)],
          ]}
        />
        <p>
          A uniform draw copies the database, bias and all. The most diverse set ignores the bias,
          but gives no choice, and so no way to check that a result holds on another sample. The
          paper asks for both: a draw that is random, and diverse. The next six steps show how.
        </p>
      </Card>
    </div>
  );
}

export function ByChanceStep(): VNode {
  const { strains, field } = chooseStrains(1);
  const answer = useAnswer(() => drawWithMice(strains), [strains]);
  return (
    <>
      <Lead heading="Why not draw from a hat?" controls={field}>
        Databases hold what people have studied: many strains of a laboratory animal or a pathogen,
        and one coelacanth. Here the same tree has many strains of mouse, all nearly the same. Slide
        from one strain to 200, and watch where five random picks go.
      </Lead>
      <WithSmallTree choice={{ id: "vertebrates" }}>
        {(tree): VNode => (
          <Answered answer={answer}>
            {(found): VNode => (
              <div class="tree-and-findings">
                <OneDraw tree={tree} found={found} />
                <Findings found={found} />
              </div>
            )}
          </Answered>
        )}
      </WithSmallTree>
    </>
  );
}
