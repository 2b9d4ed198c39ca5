// What the Compare and Chain tabs ask of a worker, cut down there to what they show.
import type { SampleRequest, Tree } from "#api";
import * as api from "#api";

export interface CladeRow {
  node: number;
  name: string;
  firstTip: number;
  tips: number;
  /** One for each set. */
  counts: number[];
}

export interface ChainFrame extends api.ChainState {
  steps: number;
  outName?: string;
  inName?: string;
}

/** The named clades on and beside the paths to the sets' tips, the largest first. */
export function cladeRows(tree: Tree, sets: Int32Array[]): CladeRow[] {
  const tips = sets.flatMap((set) => [...set]);
  return api
    .outline(tree, tips, { rows: 600 })
    .map(({ place }) => place)
    .filter(({ name, tips }) => name !== "" && tips > 1)
    .sort((a, b) => b.tips - a.tips)
    .map(({ node, name, firstTip, tips }) => {
      const countIn = (set: Int32Array): number =>
        set.filter((tip) => tip >= firstTip && tip < firstTip + tips).length;
      return { node, name, firstTip, tips, counts: sets.map(countIn) };
    });
}

/** The expected number of picks in each clade, from the tips' chances. */
export function expectedIn(chances: Float64Array, clades: CladeRow[]): Map<number, number> {
  const sumOf = ({ firstTip, tips }: CladeRow): number =>
    chances.subarray(firstTip, firstTip + tips).reduce((sum, chance) => sum + chance, 0);
  return new Map(clades.map((clade) => [clade.node, sumOf(clade)]));
}

/** It is told which step to reach, so one that was made again after a Cancel catches up. */
export function watchChain(
  tree: Tree,
  request: SampleRequest,
): { reach(step: number): ChainFrame } {
  const chain = api.startChain(tree, request);
  let frame: ChainFrame = { ...chain.advance(0), steps: 0 };
  return {
    reach(steps): ChainFrame {
      if (steps <= frame.steps) return frame;
      const state = chain.advance(steps - frame.steps);
      const [outName, inName] = state.out < 0 ? [] : api.tipNames(tree, [state.out, state.in]);
      frame = { ...state, steps, outName, inName };
      return frame;
    },
  };
}
