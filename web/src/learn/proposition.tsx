import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { SliderField } from "../ui/fields.js";
import { formatNumber } from "../ui/format.js";
import { Answered, Card, Readouts } from "./parts.js";
import { wholeSetting } from "./settings.js";
import { engine } from "./trees.js";

const times = (ratio: number): string => `× ${formatNumber(ratio)}`;

export function Proposition(): VNode {
  const arity = wholeSetting("arity", 3, 2, 5);
  const height = wholeSetting("height", 5, 5, 12);
  // The proposition asks for 0 < near < far < height / 2.
  const far = wholeSetting("far", 2, 2, Math.ceil(height.value / 2) - 1);
  const near = wholeSetting("near", 1, 1, far.value - 1);
  const request = { k: arity.value, height: height.value, far: far.value, near: near.value };
  const answer = useAnswer(() => engine.call("repulsion", request), Object.values(request));
  return (
    <Card title="Proposition 3.1: how strong is the repulsion?">
      <p>
        In a perfect tree where every node has k children, how much likelier is it that k picks all
        meet h₁ levels up than that they all meet h₂ levels up? The paper asks for h₂ &lt; h₁ &lt;
        h/2, so raise h first.
      </p>
      <div class="sliders">
        <SliderField label="Children and picks (k)" {...arity} />
        <SliderField label="Height of the tree (h)" {...height} />
        <SliderField label="Far meeting (h₁)" {...far} disabled={far.min === far.max} />
        <SliderField label="Near meeting (h₂)" {...near} disabled={near.min === near.max} />
      </div>
      <Answered answer={answer}>
        {({ ratio, perSet, printedBound }): VNode => (
          <Readouts
            items={[
              ["Exact ratio", times(ratio)],
              ["From there being more far sets", times(ratio / perSet)],
              ["From the k-DPP favouring each", times(perSet)],
              ["Printed formula, a lower bound", times(printedBound)],
            ]}
          />
        )}
      </Answered>
    </Card>
  );
}
