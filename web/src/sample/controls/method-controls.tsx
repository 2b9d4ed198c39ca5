import { kernels, type Method, methods } from "phylodpp";
import type { VNode } from "preact";
import { Checkbox, NumberField, SelectField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { counted } from "../../ui/format.js";
import { change, settings } from "../state.js";
import { isRandom, kernelWords, methodWords, withMethod } from "../words.js";

interface Purpose {
  title: string;
  about: string;
  /** The first is the usual one. */
  methods: [Method | undefined, ...Method[]];
}

const purposes: Purpose[] = [
  {
    title: "Diverse and random",
    about:
      "A new spread-out set each time, with known chances. For replicates and fair subsamples.",
    methods: [undefined, "exact", "chain"],
  },
  {
    title: "Most diverse",
    about: "The set that covers the most branch length. It favours outliers.",
    methods: ["max-pd", "max-det"],
  },
  {
    title: "Most representative",
    about: "The set that leaves every tip near a pick. It favours typical tips.",
    methods: ["medoids", "cover"],
  },
];

function choose(method: Method | undefined): void {
  settings.value = withMethod(settings.value, method);
}

export function PurposeControls(): VNode {
  const current = purposes.find((purpose) => purpose.methods.includes(settings.value.method));
  return (
    <Fold title="Purpose" badge={current?.title ?? "Baseline"}>
      <div class="purposes" role="radiogroup" aria-label="Purpose">
        {purposes.map((purpose) => (
          <label key={purpose.title}>
            <input
              type="radio"
              name="purpose"
              checked={purpose === current}
              onChange={(): void => choose(purpose.methods[0])}
            />
            <span>
              {purpose.title}
              <span class="hint">{purpose.about}</span>
            </span>
          </label>
        ))}
      </div>
    </Fold>
  );
}

export function MethodControls(): VNode {
  const { method, kernel, seed, draws, steps, strength, radius, binary } = settings.value;
  const badge = [
    seed !== undefined && `seed ${seed}`,
    draws && draws > 1 && counted(draws, "draw"),
    kernel,
  ].find(Boolean);
  return (
    <Fold title="Method and seed" badge={badge || undefined}>
      <SelectField
        label="Method"
        value={method ?? ""}
        choices={[
          ["", "Automatic"],
          ...methods.map((name) => [name, methodWords[name].title] as const),
        ]}
        hint={
          method
            ? methodWords[method].about
            : "An exact k-DPP draw, or the chain if there are quotas."
        }
        onChange={(name): void => choose(name || undefined)}
      />
      {method === "chain" && (
        <div class="pair">
          <NumberField
            label="Steps"
            placeholder="enough"
            min={0}
            value={steps}
            onChange={(steps): void => change({ steps })}
          />
          <NumberField
            label="Strength"
            placeholder="1"
            min={0}
            step="any"
            value={strength}
            onChange={(strength): void => change({ strength })}
          />
          <p class="hint">A strength above 1 pushes the picks further apart. Try 16.</p>
        </div>
      )}
      {(method === "medoids" || method === "cover") && (
        <NumberField
          label="Radius"
          hint="A tip this near to a pick counts as represented."
          min={0}
          step="any"
          value={radius}
          onChange={(radius): void => change({ radius })}
        />
      )}
      {method === "medoids" && (
        <Checkbox
          label="Count tips outside it, however far"
          value={binary ?? false}
          onChange={(on): void => change({ binary: on || undefined })}
        />
      )}
      <SelectField
        label="Similarity (kernel)"
        value={kernel ?? "auto"}
        choices={kernels.map((name) => [name, kernelWords[name]])}
        hint={kernel ? undefined : "Branch lengths if the tree has them, else shared ancestors."}
        onChange={(name): void => change({ kernel: name === "auto" ? undefined : name })}
      />
      <div class="pair">
        <NumberField
          label="Seed"
          placeholder="random"
          min={0}
          value={seed}
          onChange={(seed): void => change({ seed })}
        />
        {isRandom(method) && (
          <NumberField
            label="Draws"
            placeholder="1"
            min={1}
            value={draws}
            onChange={(draws): void => change({ draws })}
          />
        )}
        <p class="hint">The same seed gives the same tips.</p>
      </div>
    </Fold>
  );
}
