// The trees that a step can be shown on: its examples, or the one in the Sample view.
import type { SmallNode, Tree } from "phylodpp";
import type { ComponentChildren, VNode } from "preact";
import { Engine } from "../engine/client.js";
import { type Answer, useAnswer } from "../engine/use-answer.js";
import { examples, isExample } from "../examples/index.js";
import { loaded } from "../state/session.js";
import { exampleSource, type LoadedTree, openTree, type TreeSource } from "../state/trees.js";
import { SelectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { Answered } from "./parts.js";
import { change, settings, showOwnTree, showsOwnTree } from "./settings.js";

/** For quick questions. Cancelling long work elsewhere leaves it alone. */
export const engine = new Engine();

const perfectTrees = {
  binary: ["Binary tree (8 tips)", "(((A,B),(C,D)),((E,F),(G,H)));"],
  ternary: [
    "Ternary tree (27 tips)",
    "(((A,B,C),(D,E,F),(G,H,I)),((J,K,L),(M,N,O),(P,Q,R)),((S,T,U),(V,W,X),(Y,Z,Ω)));",
  ],
} as const;

const tipsOf = { paper: 7, binary: 8, ternary: 27, eukaryota: 779, mammalia: 6048, life: 799_214 };

export type TreeId = keyof typeof tipsOf;
type Limits = Pick<Tree, "tips"> & Partial<Pick<Tree, "nodes">>;

export interface TreeChoice {
  id: TreeId | "own";
  /** Known before the tree is read, for the range of k. */
  tips: number;
  field: VNode;
}

const isPerfect = (id: string): id is keyof typeof perfectTrees => id in perfectTrees;

function titleOf(id: TreeId): string {
  return isPerfect(id) ? perfectTrees[id][0] : `${examples[id].title} (${examples[id].detail})`;
}

export async function sourceOf(id: TreeChoice["id"]): Promise<TreeSource> {
  if (id === "own") return (loaded.peek() as LoadedTree).source;
  if (!isPerfect(id)) return exampleSource(id);
  return { name: titleOf(id), content: new Blob([perfectTrees[id][1]]) };
}

/** The step's tree, and the field that chooses it. */
export function chooseTree(wanted: TreeId[], limits?: Limits): TreeChoice {
  const offered = wanted.filter((id) => isPerfect(id) || isExample(id));
  const own = loaded.value;
  const { tips = 0, nodes = 0 } = own?.summary ?? {};
  const fits = tips > 1 && tips <= (limits?.tips ?? tips) && nodes <= (limits?.nodes ?? nodes);
  const example = offered.find((id) => id === settings.value.tree) ?? (offered[0] as TreeId);
  const id = fits && showsOwnTree.value ? "own" : example;
  const choices = offered.map((id): [TreeChoice["id"], string] => [id, titleOf(id)]);
  if (own && fits) choices.push(["own", `From Sample: ${own.source.name}`]);
  const sizes = Object.entries(limits ?? {}).map(([what, most]) => `${formatCount(most)} ${what}`);
  const isTooLarge = own && !own.source.example && tips > 1;
  const opening = isTooLarge
    ? "Your tree is too large for this step"
    : "Or open your own in Sample";
  const invitation = `${opening}${limits ? `: up to ${sizes.join(", ")}` : ""}.`;
  const onChange = (chosen: TreeChoice["id"]): void => {
    showOwnTree(chosen === "own");
    const ofLastTree = { tips: undefined, rank: undefined, first: undefined, second: undefined };
    change({ ...ofLastTree, ...(chosen !== "own" && { tree: chosen }) });
  };
  const hint =
    id === "own"
      ? "The paper’s kernel ignores lengths. No link carries this tree."
      : fits
        ? undefined
        : invitation;
  return {
    id,
    tips: id === "own" ? tips : tipsOf[id],
    field: <SelectField label="Tree" value={id} {...{ choices, hint, onChange }} />,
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

/** The API's `smallTreeLimits`, which the page cannot import without the engine. */
export const small = { tips: 32, nodes: 96 };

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

export interface SmallTree extends LoadedTree {
  nodes: SmallNode[];
  tips: SmallNode[];
}

const paperNumbers = [1, 2, 3, 5, 4];

async function openSmall(id: TreeChoice["id"]): Promise<SmallTree> {
  const tree = await open(id);
  const found = await engine.call("smallTreeNodes", tree.tree);
  const isTip = ({ node, end }: SmallNode): boolean => end === node + 1;
  const clades = found.filter((node) => !isTip(node));
  // Only a number fits in a clade's circle. The paper's figure has its own order.
  const numberOf = (clade: SmallNode): number =>
    (id === "paper" && paperNumbers[clades.indexOf(clade)]) || clades.indexOf(clade) + 1;
  const nodes = found.map((node) => ({
    ...node,
    name: isTip(node) ? node.name || `Tip ${node.firstTip + 1}` : String(numberOf(node)),
  }));
  return { ...tree, nodes, tips: nodes.filter(isTip) };
}

/** Its children start afresh with each tree, so no answer about one is shown on another. */
export function WithSmallTree(props: {
  choice: TreeChoice;
  children: (tree: SmallTree) => ComponentChildren;
}): VNode {
  const { id } = props.choice;
  const answer = useAnswer(() => openSmall(id), [id]);
  return <Answered answer={answer.pending ? { pending: true } : answer}>{props.children}</Answered>;
}
