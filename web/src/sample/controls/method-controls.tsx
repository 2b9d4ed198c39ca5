import type { VNode } from "preact";
import { methods } from "#api";
import { loaded, settings } from "../../state/workspace.js";
import { SelectField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { counted } from "../../ui/format.js";
import { methodWords } from "../words.js";
import { methodInUse, OptionField, SectionFields } from "./option-fields.js";
import { chooseMethod } from "./purpose-controls.js";

export function MethodControls(): VNode {
  const { kernel, seed, draws = 1, radius, lengths } = settings.value;
  const method = methodInUse.value;
  const badges = [
    radius !== undefined && `radius ${radius}`,
    seed !== undefined && `seed ${seed}`,
    draws > 1 && counted(draws, "draw"),
    kernel,
    lengths && `${lengths} lengths`,
  ];
  const hasSequences = loaded.value?.summary.origin?.kind === "sequences";
  return (
    <Fold title="Method and seed" badge={badges.find(Boolean) || undefined}>
      <SelectField
        label="Method"
        value={method}
        choices={methods.map((name) => [name, methodWords[name].title] as const)}
        hint={methodWords[method].about}
        onChange={chooseMethod}
      />
      <SectionFields section="method" but={["method", "balance", "identity"]} />
      {hasSequences && <OptionField name="identity" />}
      <div class="pair">
        <OptionField name="seed" placeholder="random" hint="" />
        <OptionField name="draws" hint="" />
        <p class="hint">The same seed gives the same tips.</p>
      </div>
      <SectionFields section="chance" but={["seed", "draws", "steps"]} />
      {(method === "chain" || settings.value.steps !== undefined) && (
        <OptionField name="steps" placeholder="enough" hint="" />
      )}
      <OptionField name="lengths" hint="A tree whose tips have no lengths is dated evenly." />
      <OptionField
        name="kernel"
        hint="What the paper’s k-DPP takes as similar. It also says whether diversity is rooted."
      />
    </Fold>
  );
}

export { PurposeControls } from "./purpose-controls.js";
