// Watching the paper's chain, and checking that it has mixed.
import type { ChainFrame, Diagnostics } from "#engine";
import type { OnProgress } from "../engine.js";
import { type Tree, withTree } from "../tree.js";
import { resolve, sparingly } from "./request.js";
import type { SampleRequest } from "./types.js";

/** `out` and `in` are the last step's proposal, or -1. `logDet` is -Infinity for determinant 0. */
export type ChainState = Omit<ChainFrame, "logDet"> & { logDet: number };

export interface RunningChain {
  advance(steps: number): ChainState;
}

export interface Diagnosis extends Diagnostics {
  chains: number;
  seed: number;
  notices: string[];
}

/** A chain at its uniform start. After the request's steps it holds what `sample` draws. */
export function startChain(tree: Tree, request: SampleRequest): RunningChain {
  const { resolved } = resolve(tree, { ...request, method: request.method ?? "chain" });
  const chain = withTree(tree, (core, file) => core.startChain(file, resolved));
  return {
    advance(steps: number): ChainState {
      const frame = withTree(tree, () => chain?.advance(steps) as ChainFrame);
      return { ...frame, logDet: frame.logDet ?? Number.NEGATIVE_INFINITY };
    },
  };
}

/** Runs `draws` chains, four by default, and compares them with each other and with exact draws. */
export function diagnose(tree: Tree, request: SampleRequest, onProgress?: OnProgress): Diagnosis {
  const { method = "chain", draws = 4 } = request;
  const { resolved, notices } = resolve(tree, { ...request, method, draws });
  const found = withTree(tree, (core, file) =>
    core.diagnose(file, resolved, sparingly(onProgress)),
  );
  // Looser than the usual 1.01, which mixed chains exceed by chance on traces as short as these.
  if (found.rHat > 1.1 || Math.abs(found.distanceFromExact ?? 0) > 1) {
    notices.push("The chains may not have mixed. Try more steps.");
  }
  return { chains: draws, ...found, seed: resolved.seed, notices };
}
