// A loaded tree. Its nodes and names stay in wasm memory; JS holds the summary.
import type { TreeFile } from "#engine";
import { type Core, createCore, guard } from "./engine.js";

export interface Tree {
  readonly tips: number;
  readonly nodes: number;
  /** In edges. */
  readonly height: number;
  /** The sum of the lengths as written, without the root edge; null if there are none. */
  readonly totalLength: number | null;
  /** False where every branch counts as 1. */
  readonly usableLengths: boolean;
  /** How many trees the file holds. */
  readonly trees: number;
  readonly notices: readonly string[];
}

/** Tips by their place in the file, from 0. */
export type TipIndices = Int32Array | readonly number[];

const loaded = new WeakMap<Tree, { core: Core; file: TreeFile }>();

/** For readers: `build` makes the tree in a fresh core. */
export async function createTree(build: (core: Core) => TreeFile): Promise<Tree> {
  const core = await createCore();
  const file = guard(core, () => build(core));
  const info = core.treeInfo(file);
  const tree: Tree = { ...info, totalLength: info.totalLength ?? null };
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
