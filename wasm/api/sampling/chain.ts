// Watching a chain, and checking that it has mixed.
import type { ChainFrame, Diagnostics, LiveChain } from "#engine";
import type { OnProgress } from "../engine.js";
import { type Tree, tipNames, withTree } from "../tree.js";
import { sparingly, withRequest } from "./request.js";
import type { SampleRequest } from "./types.js";

/** `out` and `in` are the last step's proposal, or -1. `logDet` is -Infinity for determinant 0. */
export type ChainState = Omit<ChainFrame, "logDet"> & { logDet: number };

export interface RunningChain {
  advance(steps: number): ChainState;
}

export type Verdict = "mixed" | "not-mixed" | "separate-modes";

export interface Diagnosis extends Omit<Diagnostics, "method" | "verdict" | "stuckTips"> {
  method: "spread" | "chain";
  verdict: Verdict;
  /** The verdict in a sentence or two. */
  verdictText: string;
  /** The names of the tips that stay in one chain and out of another. */
  stuckTips: string[];
  chains: number;
  seed: number;
  notices: string[];
}

interface Shelf {
  room: number;
  /** The one that was used longest ago comes first. */
  chains: Map<RunningChain, LiveChain>;
}

// The garbage collector cannot free a chain during a synchronous loop, so each tree keeps only its
// latest few. An older one that is used again is replayed from its seed, and the shelf then grows.
const shelves = new WeakMap<Tree, Shelf>();

function shelve(shelf: Shelf, handle: RunningChain, chain: LiveChain): void {
  shelf.chains.delete(handle);
  shelf.chains.set(handle, chain);
  for (const [oldHandle, old] of shelf.chains) {
    if (shelf.chains.size <= shelf.room) break;
    shelf.chains.delete(oldHandle);
    old.delete();
  }
}

/** A chain at its uniform start. After the request's steps it holds what `sample` draws with them. */
export function startChain(tree: Tree, request: SampleRequest): RunningChain {
  const start = (asked: SampleRequest): { value: LiveChain; seed: number } =>
    withRequest(
      tree,
      asked,
      (core, file, resolved) => core.startChain(file, resolved) as LiveChain,
    );
  const { value: first, seed } = start(request);
  const { metadata, ...settings } = request;
  const again = { ...structuredClone(settings), metadata, seed };
  const shelf = shelves.get(tree) ?? { room: 4, chains: new Map() };
  shelves.set(tree, shelf);
  let done = 0;

  const replay = (): LiveChain => {
    const chain = start(again).value;
    chain.advance(done);
    shelf.room += 1;
    return chain;
  };
  const handle: RunningChain = {
    advance(steps: number): ChainState {
      const frame = withTree(tree, () => {
        const chain = shelf.chains.get(handle) ?? replay();
        shelve(shelf, handle, chain);
        return chain.advance(steps);
      });
      done += steps;
      return { ...frame, logDet: frame.logDet ?? Number.NEGATIVE_INFINITY };
    },
  };
  shelve(shelf, handle, first);
  return handle;
}

const verdictTexts: Record<Verdict, string> = {
  mixed: "The chains agree, so there is no sign that they need more steps.",
  "not-mixed": "The chains may not have mixed. Try more steps.",
  "separate-modes":
    "The chains are stuck in different sets: some tips stay in one chain and out of another. " +
    "Try more steps, a lower strength, milder weights or looser limits.",
};

/** Runs `draws` chains, four by default, and compares them with each other and with exact draws. */
export function diagnose(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Diagnosis {
  const { draws = 4 } = request;
  const { value, seed, notices } = withRequest(
    tree,
    { ...request, draws },
    (core, file, resolved) => core.diagnose(file, resolved, sparingly(onProgress)),
  );
  const verdict = value.verdict as Verdict;
  const verdictText = verdictTexts[verdict];
  if (verdict !== "mixed") notices.push(verdictText);
  const stuckTips = tipNames(tree, value.stuckTips);
  const method = value.method as Diagnosis["method"];
  return { chains: draws, ...value, method, verdict, verdictText, stuckTips, seed, notices };
}
