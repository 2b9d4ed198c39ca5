// A list that the user already has, as a result.
import type { SampleRequest, SampleResult, Tree } from "phylodpp";
import * as api from "phylodpp";

export * from "./analyses.js";
export * from "./picture.js";

export async function scoreList(
  tree: Tree,
  list: Uint8Array,
  request: SampleRequest,
): Promise<SampleResult> {
  const { kernel, notices, ...draw } = api.score(tree, await api.readTipList(list, tree), request);
  return { method: "exact", kernel, k: draw.indices.length, seed: 1, notices, draws: [draw] };
}
