// The files that the jobs work on: the simulated examples, or those of the workspace.
import { computed } from "@preact/signals";
import type { Metadata } from "#api";
import type { Kept } from "../engine/client.js";
import { fetchExample } from "../examples/index.js";
import type { InputFile } from "../state/files.js";
import { lasting } from "../state/lasting.js";
import { copied, openFile, openOwnList, openTable } from "../state/opening.js";
import type { LoadedTree } from "../state/trees.js";
import { files, loaded, metadata, picks, run, setFile } from "../state/workspace.js";
import { counted } from "../ui/format.js";
import alignment from "./examples/alignment.fasta.gz?url";
import functions from "./examples/functions.csv?url";
import otherTree from "./examples/gene-tree.nwk?url";
import profiles from "./examples/genes.csv?url";
import trees from "./examples/posterior.nwk.gz?url";
import sample from "./examples/sample.txt?url";
import tree from "./examples/species.nwk?url";
import traits from "./examples/traits.csv?url";

/** Only this view has a use for these. The others are the tree, table and draw of every view. */
const furtherSlots = ["otherTree", "profiles", "functions", "alignment", "siteClasses"] as const;
type FurtherSlot = (typeof furtherSlots)[number];
export type Slot = "tree" | "trees" | "traits" | "picks" | FurtherSlot;

export const isFurther = (slot: Slot): slot is FurtherSlot =>
  furtherSlots.includes(slot as FurtherSlot);

export interface Source {
  name: string;
  /** The file, or an example's address. */
  content?: Blob | string;
  /** What the workspace has already made of it. */
  tree?: LoadedTree;
  table?: Kept<Metadata>;
  tips?: Int32Array;
}

type Sources = Partial<Record<Slot, Source>>;

const examples: Sources = {
  tree: { name: "species.nwk", content: tree },
  picks: { name: "sample.txt", content: sample },
  traits: { name: "traits.csv", content: traits },
  otherTree: { name: "gene-tree.nwk", content: otherTree },
  profiles: { name: "genes.csv", content: profiles },
  functions: { name: "functions.csv", content: functions },
  alignment: { name: "alignment.fasta.gz", content: alignment },
  trees: { name: "posterior.nwk.gz", content: trees },
};

export async function fileOf({ name, content = new Blob() }: Source): Promise<InputFile> {
  return { name, content: typeof content === "string" ? await fetchExample(content) : content };
}

type Origin = "example" | "own";

export const chosenOrigin = lasting<Origin | undefined>("kernels.origin", undefined, {
  perTree: true,
});

/** Someone who has opened a file of their own expects to find it here. */
export const origin = computed((): Origin => {
  const hasOwnTree = loaded.value !== undefined && !loaded.value.source.example;
  const hasOwnFile = furtherSlots.some((slot) => files.value[`kernels.${slot}`]);
  return chosenOrigin.value ?? (hasOwnTree || hasOwnFile ? "own" : "example");
});

// One signal for each, so that a new draw does not look like a new tree.
const ownTree = computed(
  (): Source | undefined => loaded.value && { name: loaded.value.source.name, tree: loaded.value },
);
const ownTable = computed(
  (): Source | undefined =>
    metadata.value && { name: metadata.value.name, table: metadata.value.table },
);
const ownPicks = computed((): Source | undefined => {
  const tips = picks.value;
  return (
    tips && { name: run.peek()?.ownList ?? `${counted(tips.length, "pick")} from Sample`, tips }
  );
});

export const sources = computed((): Sources => {
  if (origin.value === "example") return examples;
  return {
    tree: ownTree.value,
    trees: loaded.value && loaded.value.summary.trees > 1 ? loaded.value.source : undefined,
    traits: ownTable.value,
    picks: ownPicks.value,
    ...Object.fromEntries(furtherSlots.map((slot) => [slot, files.value[`kernels.${slot}`]])),
  };
});

async function openFurther(slot: FurtherSlot, file: File): Promise<boolean> {
  const copy = await copied(file);
  if (copy) setFile(`kernels.${slot}`, copy);
  return copy !== undefined;
}

const openers = { tree: openFile, trees: openFile, traits: openTable, picks: openOwnList };

export async function choose(slot: Slot, file: File): Promise<void> {
  const isOpen = await (isFurther(slot) ? openFurther(slot, file) : openers[slot](file));
  if (isOpen) chosenOrigin.value = "own";
}

export function remove(slot: FurtherSlot): void {
  chosenOrigin.value = "own";
  setFile(`kernels.${slot}`, undefined);
}
