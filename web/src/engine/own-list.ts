import { pick, readTipList, type SampleRequest, type SampleResult, score, type Tree } from "#api";

/** A list of names as a result, so that it gets the scores, picture and files of one. */
export async function scoreList(
  tree: Tree,
  list: Uint8Array,
  request: SampleRequest,
): Promise<SampleResult> {
  const { kernel, lengths, notices, ...draw } = score(tree, await readTipList(list, tree), request);
  // Any run of the request tells which tips and columns it uses.
  const frame = pick(tree, { ...request, k: 1, seed: 1 });
  return { ...frame, kernel, lengths, k: draw.indices.length, notices, draws: [draw] };
}
