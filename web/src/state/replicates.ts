import type { OnProgress, SampleResult } from "#api";
import { engine, helperEngines } from "./engines.js";
import type { LoadedTree } from "./trees.js";
import type { requestOf } from "./workspace.js";

const fewestSharedDraws = 32;
// Each worker holds its own copy of the tree.
const mostSharedTips = 2_000_000;

/** Shares many draws among workers. Each draw has its own random stream, so the result is the same. */
export async function sampleOnWorkers(
  { tree, summary }: LoadedTree,
  request: ReturnType<typeof requestOf>,
  onProgress: OnProgress,
): Promise<SampleResult> {
  const { draws = 1 } = request;
  if (!Number.isInteger(draws) || draws < fewestSharedDraws || summary.tips > mostSharedTips) {
    return engine.call("sample", tree, request, onProgress);
  }
  // The first draw settles the seed.
  const first = await engine.call("sample", tree, { ...request, draws: 1 });
  const engines = [engine, ...helperEngines];
  const done = engines.map(() => 0);
  const startOf = (part: number): number => 1 + Math.floor(((draws - 1) * part) / engines.length);
  try {
    const parts = await Promise.all(
      engines.map((each, part) => {
        const firstDraw = startOf(part);
        const own = {
          ...request,
          seed: first.seed,
          firstDraw,
          draws: startOf(part + 1) - firstDraw,
        };
        return each.call("sample", tree, own, (share) => {
          done[part] = share / engines.length;
          onProgress(done.reduce((sum, value) => sum + value));
        });
      }),
    );
    const notices = [...new Set([first, ...parts].flatMap((part) => part.notices))];
    return { ...first, notices, draws: [first, ...parts].flatMap((part) => part.draws) };
  } finally {
    for (const helper of helperEngines) helper.cancel();
  }
}
