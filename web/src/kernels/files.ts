// The files that the jobs work on: the examples, or the user's own.
import { computed, signal } from "@preact/signals";
import { fetchExample } from "../examples/index.js";
import * as session from "../state/session.js";
import { counted } from "../ui/format.js";
import alignment from "./examples/alignment.fasta.gz?url";
import functions from "./examples/functions.csv?url";
import otherTree from "./examples/gene-tree.nwk?url";
import profiles from "./examples/genes.csv?url";
import trees from "./examples/posterior.nwk.gz?url";
import picks from "./examples/sample.txt?url";
import tree from "./examples/species.nwk?url";
import traits from "./examples/traits.csv?url";

export type Slot =
  | "tree"
  | "picks"
  | "traits"
  | "otherTree"
  | "profiles"
  | "functions"
  | "alignment"
  | "siteClasses"
  | "trees";

export interface Source {
  name: string;
  /** Whether it comes from the Sample view. */
  isBorrowed?: boolean;
  /** Absent where what that view has read is used as it is. */
  read?: () => Promise<Blob>;
}

export type Sources = Partial<Record<Slot, Source>>;

const example = (name: string, url: string): Source => ({ name, read: () => fetchExample(url) });

const examples: Sources = {
  tree: example("species.nwk", tree),
  picks: example("sample.txt", picks),
  traits: example("traits.csv", traits),
  otherTree: example("gene-tree.nwk", otherTree),
  profiles: example("genes.csv", profiles),
  functions: example("functions.csv", functions),
  alignment: example("alignment.fasta.gz", alignment),
  trees: example("posterior.nwk.gz", trees),
};

export const origin = signal<"example" | "own">("example");
// Someone who has just opened a tree of their own expects to find it here.
session.loaded.subscribe((loaded) => {
  if (loaded && !loaded.source.example) origin.value = "own";
});

const chosen = signal<Sources>({});
let lastChoice: { source: Source; before: Sources } | undefined;

/** Why the last file was not taken. */
export const refusal = signal<string | undefined>();

/** What the Sample view holds stands in until the user chooses a file here. */
const borrowed = computed((): Sources => {
  const [loaded, metadata, picks] = [
    session.loaded.value,
    session.metadata.value,
    session.picks.value,
  ];
  if (!loaded) return {};
  const { name, content } = loaded.source;
  const read = (): Promise<Blob> => Promise.resolve(content);
  return {
    tree: { name, isBorrowed: true },
    traits: metadata && { name: metadata.name, isBorrowed: true },
    picks: picks && { name: counted(picks.length, "pick"), isBorrowed: true },
    trees: loaded.summary.trees > 1 ? { name, isBorrowed: true, read } : undefined,
  };
});

export const sources = computed((): Sources => {
  if (origin.value === "example") return examples;
  // The table and the picks belong to their tree.
  const { trees } = borrowed.value;
  return { ...(chosen.value.tree ? { trees } : borrowed.value), ...chosen.value };
});

export function choose(slot: Slot, file: File | undefined): void {
  const source = file && { name: file.name, read: (): Promise<Blob> => Promise.resolve(file) };
  const { [slot]: replaced, ...others } = chosen.peek();
  lastChoice = source && replaced && { source, before: chosen.peek() };
  refusal.value = undefined;
  chosen.value = source ? { ...others, [slot]: source } : others;
  origin.value = "own";
}

/** A new file that cannot be read gives way to the one it replaced. */
export function settle(source: Source, fault?: string): void {
  if (lastChoice?.source !== source) return;
  if (fault !== undefined) {
    refusal.value = fault;
    chosen.value = lastChoice.before;
  }
  lastChoice = undefined;
}
