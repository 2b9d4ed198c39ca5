// A loaded tree. Its nodes and names stay in wasm memory; JS holds the summary.
import type { TreeFile } from "#engine";
import type { Origin } from "./builders/origin.js";
import { type Core, createCore, guard } from "./engine.js";

export interface Tree {
  readonly tips: number;
  readonly nodes: number;
  /** In edges. */
  readonly height: number;
  /** The sum of the lengths as written, without the root edge; null if there are none. */
  readonly totalLength: number | null;
  /** False where no length is above 0. */
  readonly usableLengths: boolean;
  /** The lengths that sampling uses unless asked for others: "even" where no tip has one. */
  readonly defaultLengths: "given" | "even";
  /** How many trees the file holds. */
  readonly trees: number;
  /** True where the file's `trees` are the subtrees of one data set, and this joins them all. */
  readonly joinsSubtrees?: boolean;
  /** For a tree that was built here, from sequences, species or a table of parents. */
  readonly origin?: Origin;
  readonly notices: readonly string[];
}

/** Tips by their place in the file, from 0. */
export type TipIndices = Int32Array | readonly number[];

const loaded = new WeakMap<Tree, { core: Core; file: TreeFile }>();

/** For readers: `build` makes the tree in a fresh core, and `known` is what the core cannot tell. */
export async function createTree(
  build: (core: Core) => TreeFile,
  known: Partial<Tree> = {},
): Promise<Tree> {
  const core = await createCore();
  const file = guard(core, () => build(core));
  const info = core.treeInfo(file);
  const tree: Tree = {
    tips: info.tips,
    nodes: info.nodes,
    height: info.height,
    totalLength: info.totalLength ?? null,
    usableLengths: info.usableLengths,
    defaultLengths: info.measuresTips ? "given" : "even",
    trees: info.trees,
    notices: info.notices,
    ...known,
  };
  loaded.set(tree, { core, file });
  return tree;
}

/** For the API's own functions: runs `calls` on the core that holds `tree`. */
export function withTree<Result>(
  tree: Tree,
  calls: (core: Core, file: TreeFile) => Result,
): Result {
  const held = loaded.get(tree);
  if (!held) throw new TypeError("Expected a tree from `await readTree(...)`.");
  return guard(held.core, () => calls(held.core, held.file));
}

export function allTips(tree: Tree): Int32Array {
  return new Int32Array(tree.tips).map((_, tip) => tip);
}

/** The names of the given tips, or of all, exactly as the file has them. */
export function tipNames(tree: Tree, tips: TipIndices = allTips(tree)): string[] {
  return withTree(tree, (core, file) => core.tipNames(file, Int32Array.from(tips)));
}
