// Step A: the student picks, and then meets the methods.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Draw } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { Button } from "../ui/buttons.js";
import { SliderField } from "../ui/fields.js";
import { counted, formatNumber } from "../ui/format.js";
import { contenders, distanceOf, diversityOf, type Trial, tryEach } from "./contenders.js";
import { Answered, Card, Lead, Readouts } from "./parts.js";
import { Phylogram } from "./phylogram.js";
import { ScorePlot } from "./score-plot.js";
import { change, tipsSetting, wholeSetting } from "./settings.js";
import { chooseTree, engine, type SmallTree, WithSmallTree } from "./trees.js";

const { uniform, paper, maxPd, medoids } = contenders;
const draws = 200;

/** Scores this close are the same but for rounding. */
const isSame = (one: number, other: number): boolean =>
  Math.abs(one - other) <= 1e-9 * Math.abs(one);

/** `sign` is 1 for a score that should be high, and -1 for one that should be low. */
function standing(own: Draw, rival: Trial, measure: (draw: Draw) => number, sign: number): string {
  const [mine, theirs] = [measure(own), rival.draws.map(measure)];
  const beaten = theirs.filter((score) => !isSame(mine, score) && sign * (mine - score) > 0);
  if (!rival.isOptimum) return `You beat ${beaten.length} of ${theirs.length}`;
  const [best = 0] = theirs;
  return `${formatNumber(best)}${isSame(mine, best) ? ", as you have" : ""}`;
}

function Standings(props: { own: Draw; trials: Trial[]; show: (trial: Trial) => void }): VNode {
  const { own, trials, show } = props;
  return (
    <table class="standings" aria-label="Your picks against the methods">
      <thead>
        <tr>
          <td />
          <th scope="col">Diversity</th>
          <th scope="col">Distance</th>
        </tr>
      </thead>
      <tbody>
        {trials.map((trial) => (
          <tr key={trial.title}>
            <th scope="row">
              {trial.title}{" "}
              {trial.isOptimum && (
                <Button
                  kind="quiet"
                  label={`Show the ${trial.title.toLowerCase()} set`}
                  onClick={(): void => show(trial)}
                >
                  Show
                </Button>
              )}
            </th>
            <td>{standing(own, trial, diversityOf, 1)}</td>
            <td>{standing(own, trial, distanceOf, -1)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Contest({ tree, k }: { tree: SmallTree; k: number }): VNode {
  const [tips, toggle] = tipsSetting(tree.tips.length);
  const scored = useAnswer(
    () => (tips.length > 0 ? engine.call("score", tree.tree, tips) : undefined),
    [tips.join()],
  );
  const rivals = useAnswer(
    () => tryEach(engine, [uniform, paper, maxPd, medoids], { tree, k, draws, seed: 1 }),
    [k],
  );
  const own = scored.value;
  const lacking = k - tips.length;
  const isReady = own?.indices.length === k && !rivals.pending;
  // A best set is shown in place of the student's, which stays as it is.
  const [chosen, show] = useState<Trial>();
  const best = isReady && chosen && rivals.value?.includes(chosen) ? chosen : undefined;
  return (
    <div class="tree-and-findings">
      {best ? (
        <Card
          title={best.title}
          aside={
            <Button kind="quiet" onClick={(): void => show(undefined)}>
              Back to mine
            </Button>
          }
        >
          <Phylogram tree={tree} marked={[...(best.draws[0]?.indices ?? [])]} />
        </Card>
      ) : (
        <Card
          title={`${tips.length} of ${k} picked`}
          aside={
            <Button
              kind="quiet"
              disabled={tips.length === 0}
              onClick={(): void => change({ tips: "" })}
            >
              Start again
            </Button>
          }
        >
          <Phylogram tree={tree} marked={tips} onToggle={toggle} />
        </Card>
      )}
      <Answered
        answer={{
          ...rivals,
          error: rivals.error ?? scored.error,
          pending: rivals.pending || scored.pending,
        }}
      >
        {(trials): VNode => (
          <>
            <Card title="Your two scores">
              <Readouts
                items={[
                  [
                    "Diversity: the length of your branches. More is better.",
                    own ? formatNumber(diversityOf(own)) : "–",
                  ],
                  [
                    "Mean distance to a pick. Less is better.",
                    own ? formatNumber(distanceOf(own)) : "–",
                  ],
                ]}
              />
            </Card>
            {isReady ? (
              <Card title="Can you beat chance, the k-DPP and the best sets?">
                <Standings own={own} trials={trials} show={show} />
                <ScorePlot trials={trials} own={own} />
              </Card>
            ) : (
              <p class="card waiting muted">
                {lacking < 0
                  ? `Take away ${counted(-lacking, "pick")} to compare with the computer.`
                  : `Click ${counted(lacking, "more name")} in the tree. Then see how the computer does.`}
              </p>
            )}
          </>
        )}
      </Answered>
    </div>
  );
}

export function ByHandStep(): VNode {
  const choice = chooseTree(["vertebrates"]);
  const k = wholeSetting(
    "k",
    Math.min(5, Math.ceil(choice.tips / 2)),
    2,
    Math.min(10, choice.tips),
  );
  return (
    <>
      <Lead
        heading={`You can sequence ${k.value} species. Which?`}
        controls={
          <>
            {choice.field}
            <SliderField label="Species to pick (k)" {...k} />
          </>
        }
      >
        Money and time run out before the species do. Close relatives tell much the same story, so a
        good sample covers many branches, and leaves no species far from a pick. Your rivals are
        uniform draws, as from a hat, and the k-DPP of a 2021 paper: a random draw that shies away
        from relatives.
      </Lead>
      <WithSmallTree choice={choice}>
        {(tree): VNode => <Contest tree={tree} k={k.value} />}
      </WithSmallTree>
    </>
  );
}
