// The trees that a step can be shown on: its examples, or the one in the Sample view.

import type { ComponentChildren, VNode } from "preact";
import type { SmallNode } from "#api";
import { kernelEngine } from "../engine/kernel-engine.js";
import { type Answer, useAnswer } from "../engine/use-answer.js";
import { examples, isExample } from "../examples/index.js";
import { exampleSource, type LoadedTree, openTree, type TreeSource } from "../state/trees.js";
import { loaded } from "../state/workspace.js";
import { SelectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import vertebrates from "./examples/vertebrates.nwk?raw";
import { cladeLabels, shortNames } from "./labels.js";
import { Answered } from "./parts.js";
import { change, ownTreeFits, settings, showsOwnTree, step, wantsOwnTree } from "./settings.js";

/** For quick questions. Cancelling long work elsewhere leaves it alone. */
export const engine = kernelEngine();

export { vertebrates };

const inlineTrees = {
  vertebrates: ["Vertebrates (24 species)", vertebrates],
  binary: ["Binary tree (8 tips)", "(((A,B),(C,D)),((E,F),(G,H)));"],
  ternary: [
    "Ternary tree (27 tips)",
    "(((A,B,C),(D,E,F),(G,H,I)),((J,K,L),(M,N,O),(P,Q,R)),((S,T,U),(V,W,X),(Y,Z,Ω)));",
  ],
} as const;

const tipsOf = {
  vertebrates: 24,
  paper: 7,
  binary: 8,
  ternary: 27,
  eukaryota: 779,
  mammalia: 6048,
  life: 799_214,
};

export type TreeId = keyof typeof tipsOf;

export interface TreeChoice {
  id: TreeId | "own";
  /** Known before the tree is read, for the range of k. */
  tips: number;
  field: VNode;
}

const isInline = (id: string): id is keyof typeof inlineTrees => id in inlineTrees;

function titleOf(id: TreeId): string {
  return isInline(id) ? inlineTrees[id][0] : `${examples[id].title} (${examples[id].detail})`;
}

export async function sourceOf(id: TreeChoice["id"]): Promise<TreeSource> {
  if (id === "own") return (loaded.peek() as LoadedTree).source;
  if (!isInline(id)) return exampleSource(id);
  return { name: titleOf(id), content: new Blob([inlineTrees[id][1]]) };
}

function hintOf(id: TreeChoice["id"]): string | undefined {
  if (id === "own") {
    return `${step.value.section ? "The paper’s kernel ignores lengths. " : ""}No link carries this tree.`;
  }
  if (id === "vertebrates") return "Related as in NCBI Taxonomy. The lengths are not dates.";
  if (ownTreeFits.value) return undefined;
  const sizes = Object.entries(step.value.limits ?? {})
    .filter(([, most]) => Number.isFinite(most))
    .map(([what, most]) => `${formatCount(most)} ${what}`);
  const own = loaded.value;
  const isTooLarge = own && !own.source.example && own.summary.tips > 1;
  const opening = isTooLarge
    ? "Your tree is too large for this step"
    : "Or open your own in Sample";
  return `${opening}${sizes.length > 0 ? `: up to ${sizes.join(", ")}` : ""}.`;
}

function switchTree(chosen: TreeChoice["id"]): void {
  // A step that cannot take the user's tree has no say in whether the others show it.
  if (ownTreeFits.peek()) wantsOwnTree.value = chosen === "own";
  if (chosen === "own" || chosen === settings.peek().tree) return;
  change({ tree: chosen, tips: undefined, rank: undefined, first: undefined, second: undefined });
}

/** The step's tree, and the field that chooses it. */
export function chooseTree(wanted: TreeId[]): TreeChoice {
  const offered = wanted.filter((id) => isInline(id) || isExample(id));
  const own = ownTreeFits.value ? loaded.value : undefined;
  const example = offered.find((id) => id === settings.value.tree) ?? (offered[0] as TreeId);
  const id = showsOwnTree.value ? "own" : example;
  const choices = offered.map((id): [TreeChoice["id"], string] => [id, titleOf(id)]);
  if (own) choices.push(["own", `From Sample: ${own.source.name}`]);
  return {
    id,
    tips: id === "own" ? (own?.summary.tips ?? 0) : tipsOf[id],
    field: (
      <SelectField
        label="Tree"
        value={id}
        choices={choices}
        hint={hintOf(id)}
        onChange={switchTree}
      />
    ),
  };
}

const opened = new Map<TreeId, LoadedTree>();
let lastOwn: LoadedTree | undefined;

async function open(id: TreeChoice["id"]): Promise<LoadedTree> {
  if (id === "own") {
    if (lastOwn && lastOwn !== loaded.peek()) engine.release(lastOwn.tree);
    lastOwn = loaded.peek() as LoadedTree;
    return lastOwn;
  }
  const tree = opened.get(id) ?? (await openTree(engine, await sourceOf(id)));
  opened.set(id, tree);
  return tree;
}

export function useTree({ id }: TreeChoice): Answer<LoadedTree> {
  return useAnswer(() => open(id), [id]);
}

const mostListedSets = 5000;

/** How far k can rise before `rankSets` refuses it. */
export function largestListedK(tips: number): number {
  let k = 1;
  for (let sets = tips; k < tips - 1; k++) {
    sets = (sets * (tips - k)) / (k + 1);
    if (sets > mostListedSets) break;
  }
  return k;
}

/** Its `name` is short enough for a figure. */
export interface LabelledNode extends SmallNode {
  fullName: string;
}

export interface SmallTree extends LoadedTree {
  nodes: LabelledNode[];
  tips: LabelledNode[];
  /** In the order of their labels. */
  clades: LabelledNode[];
}

const paperNumbers = [1, 2, 3, 5, 4];

async function openSmall(id: TreeChoice["id"]): Promise<SmallTree> {
  const tree = await open(id);
  const found = await engine.call("smallTreeNodes", tree.tree);
  const isTip = ({ node, end }: SmallNode): boolean => end === node + 1;
  const names = found.filter(isTip).map(({ name, firstTip }) => name || `Tip ${firstTip + 1}`);
  const [short, labelOf] = [shortNames(names), cladeLabels(names)];
  // Only a number fits in a clade's circle. The paper's figure has its own order.
  const numberOf = ({ node, firstTip }: SmallNode): number =>
    (id === "paper" && paperNumbers[node - firstTip]) || node - firstTip + 1;
  const nodes = found.map((node) => ({
    ...node,
    name: isTip(node) ? (short[node.firstTip] as string) : labelOf(numberOf(node)),
    fullName: node.name,
  }));
  const clades = nodes
    .filter((node) => !isTip(node))
    .sort((one, other) => numberOf(one) - numberOf(other));
  return { ...tree, nodes, tips: nodes.filter(isTip), clades };
}

/** Its children start afresh with each tree, so no answer about one is shown on another. */
export function WithSmallTree(props: {
  choice: Pick<TreeChoice, "id">;
  children: (tree: SmallTree) => ComponentChildren;
}): VNode {
  const { id } = props.choice;
  const answer = useAnswer(() => openSmall(id), [id]);
  return <Answered answer={answer.pending ? { pending: true } : answer}>{props.children}</Answered>;
}
