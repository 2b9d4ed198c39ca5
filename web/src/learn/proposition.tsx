import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { SliderField } from "../ui/fields.js";
import { Answered, Card, formatLarge, Readouts } from "./parts.js";
import { change, wholeSetting } from "./settings.js";
import { engine } from "./trees.js";

const times = (ratio: number): string => `× ${formatLarge(ratio)}`;

export function Proposition(): VNode {
  const arity = wholeSetting("arity", 3, 2, 5);
  const height = wholeSetting("height", 5, 2, 12);
  const far = wholeSetting("far", 2, 2, height.value);
  const near = wholeSetting("near", 1, 1, far.value - 1);
  // Each meeting pushes the other along, so that neither slider is ever stuck.
  const moveNear = (value: number): void =>
    change({ near: value, far: Math.max(far.value, value + 1) });
  const request = { k: arity.value, height: height.value, far: far.value, near: near.value };
  const answer = useAnswer(
    async () => ({ ...(await engine.call("repulsion", request)), ...request }),
    Object.values(request),
  );
  return (
    <Card title="Proposition 3.1: how strong is the repulsion?">
      <p>
        Take a tree of h levels in which every node has k children. How much likelier is it that the
        lineages of k picks all meet far back, h₁ levels up, than nearby, h₂ levels up?
      </p>
      <div class="sliders">
        <SliderField label="Children and picks (k)" {...arity} />
        <SliderField label="Height of the tree (h)" {...height} />
        <SliderField label="Far meeting (h₁)" {...far} />
        <SliderField
          label="Near meeting (h₂)"
          {...near}
          max={height.value - 1}
          onChange={moveNear}
        />
      </div>
      <Answered answer={answer}>
        {({ ratio, perSet, printedBound, far, height }): VNode => (
          <Readouts
            items={[
              ["Exact ratio", times(ratio)],
              ["Part due to there being more such sets", times(ratio / perSet)],
              ["Part due to repulsion", times(perSet)],
              [
                "Printed formula, a lower bound",
                2 * far < height ? times(printedBound) : "Needs h₁ < h/2",
              ],
            ]}
          />
        )}
      </Answered>
    </Card>
  );
}
