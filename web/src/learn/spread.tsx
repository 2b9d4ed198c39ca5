// Step C: why the paper's kernel repels so little, and what two other kernels change.
import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import type { LoadedTree } from "../state/trees.js";
import { type Contender, contenders, type Trial, tryEach } from "./contenders.js";
import { chooseStrains, drawsOfMice, MiceBars, picksOfMice, withMice } from "./mice.js";
import { Answered, Card, Lead, Readouts } from "./parts.js";
import { engine } from "./trees.js";

const { uniform, paper, lengths, spread } = contenders;

const explained: [Contender, string][] = [
  [
    paper,
    "It counts ancestors, and every tip is its own. So even twins differ by one ancestor, while the shark’s long branch counts only one too. Pairs of mice are many, and little holds them back.",
  ],
  [
    lengths,
    "It adds up branch lengths, so twins look alike. But a large tree has many short branches and few deep ones, and together the short ones still win many picks.",
  ],
  [
    spread,
    "It weighs each branch by how much of the tree it sets apart. A draw cuts the tree at heavy branches into k pieces, and takes one tip of each at random. The mice stay in one piece.",
  ],
];

/** How much likelier a draw of two is to be a mouse and the shark than two given mice. */
async function oddsOf({ tree }: LoadedTree, { settings }: Contender): Promise<number> {
  const logChance = (other: string): Promise<number> =>
    engine.call("logProbability", tree, ["Mouse1", other], settings);
  const [far, near] = await Promise.all([logChance("Ghost shark"), logChance("Mouse2")]);
  return Math.exp(far - near);
}

async function compare(strains: number): Promise<{ odds: number[]; trials: Trial[] }> {
  const tree = await withMice(strains);
  const request = { tree, k: picksOfMice, draws: drawsOfMice, seed: 1 };
  const [trials, odds] = await Promise.all([
    tryEach(engine, [uniform, paper, lengths, spread], request),
    Promise.all(explained.map(([contender]) => oddsOf(tree, contender))),
  ]);
  return { odds, trials };
}

const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const times = (odds = 0): string => (odds > 2e6 ? "× millions" : `× ${twoDigits.format(odds)}`);

export function SpreadStep(): VNode {
  const { strains, field } = chooseStrains(2);
  const answer = useAnswer(() => compare(strains), [strains]);
  return (
    <>
      <Lead heading="Why does the paper’s k-DPP repel so little?" controls={field}>
        In steps A, B and 5 it did little better than chance. The fault lies in its kernel, not in
        the k-DPP. Go back to the mice, and ask each kernel: in a draw of two, how much likelier is
        a mouse with the shark than with one particular other mouse?
      </Lead>
      <Answered answer={answer}>
        {({ odds, trials }): VNode => (
          <>
            <div class="kernels-compared">
              {explained.map(([{ title }, words], place) => (
                <Card key={title} title={title}>
                  <Readouts items={[["The shark against a second mouse", times(odds[place])]]} />
                  <p>{words}</p>
                </Card>
              ))}
            </div>
            <MiceBars trials={trials} />
          </>
        )}
      </Answered>
    </>
  );
}
