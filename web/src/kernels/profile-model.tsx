// The settings of the kernel on genes and sites.
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { AlignmentOptions, GeneOptions } from "#api";
import { Checkbox, NumberField, SelectField } from "../ui/fields.js";
import { Fold } from "../ui/fold.js";
import { setting } from "./frame.js";
import { jobSetting } from "./work.js";

export const kinds = {
  gene: {
    slots: ["profiles", "functions"],
    maker: "profileKernel",
    title: "Gene",
    classes: "functions",
    classTitle: "Function",
    method:
      "Two genes are alike where the same gains and losses along the tree explain both. Such genes often share a function.",
  },
  site: {
    slots: ["alignment", "siteClasses"],
    maker: "alignmentKernel",
    title: "Site",
    classes: "classes",
    classTitle: "Class",
    method:
      "Two sites are alike where the same bases and changes explain both. The commonest base sets the main clusters.",
  },
} as const;

export const objects = jobSetting<"gene" | "site">("genes.objects", "gene");

const form = jobSetting<NonNullable<GeneOptions["form"]>>("genes.form", "clades");
const stay = jobSetting<number | undefined>("genes.stay", undefined);
const rate = jobSetting<number | undefined>("genes.rate", undefined);
const present = jobSetting<number | undefined>("genes.present", undefined);
const wholeFamilies = jobSetting("genes.wholeFamilies", false);
const variable = jobSetting("genes.variable", true);

export const modelOptions = computed((): GeneOptions & AlignmentOptions => ({
  form: form.value,
  stay: rate.value === undefined ? stay.value : undefined,
  rate: rate.value,
  wholeFamilies: wholeFamilies.value,
  ...(objects.value === "gene" ? { present: present.value } : { variable: variable.value }),
}));

export function ModelFields(): VNode {
  const chance = { min: 0, max: 1, step: 0.05, placeholder: "0.9" };
  const ofGenes = objects.value === "gene";
  return (
    <>
      {!ofGenes && (
        <Checkbox
          label="Only sites that vary"
          value={variable.value}
          onChange={setting(variable)}
        />
      )}
      <SelectField
        label={`Similarity of ${objects.value}s (kernel)`}
        value={form.value}
        onChange={setting(form)}
        choices={[
          ["clades", "Tree kernel, clade by clade"],
          ["normalized", "Tree kernel, whole tree"],
          ["dot", "Dot product, ignoring the tree"],
        ]}
      />
      {form.value !== "dot" && (
        <Fold title={ofGenes ? "Model of gain and loss" : "Model of change"}>
          <NumberField
            label="Chance that a branch keeps its state"
            {...chance}
            disabled={rate.value !== undefined}
            value={stay.value}
            onChange={setting(stay)}
          />
          <NumberField
            label="Or a rate of change"
            hint="Per unit of branch length, so that long branches change more."
            min={0}
            step="any"
            value={rate.value}
            onChange={setting(rate)}
          />
          {ofGenes && (
            <NumberField
              label="Chance that the root has a gene"
              {...chance}
              value={present.value}
              onChange={setting(present)}
            />
          )}
          <Checkbox
            label="Patterns keep all of a node’s children or none"
            value={wholeFamilies.value}
            onChange={setting(wholeFamilies)}
          />
        </Fold>
      )}
    </>
  );
}
