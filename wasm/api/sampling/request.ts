// Turns a request's names and columns into tips and numbers. The core checks the rest.
import type { Request, TreeFile } from "#engine";
import type { Core, OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { numberColumn, treeMetadata } from "../formats/metadata.js";
import { counted, inQuotes } from "../formats/wording.js";
import { pickSeed } from "../seed.js";
import { type Tree, withTree } from "../tree.js";
import { resolveChoice } from "./choice.js";
import { groupRules } from "./groups.js";
import { checkShape } from "./shape.js";
import type { SampleRequest } from "./types.js";

function weightsOf(
  tree: Tree,
  { weight, metadata }: SampleRequest,
  notices: string[],
): Float64Array {
  if (weight === undefined) return new Float64Array();
  const weights = numberColumn(metadata ?? treeMetadata(tree), weight);
  const missing = weights.filter(Number.isNaN).length;
  if (missing === tree.tips) throw new InputError(`No tip has a weight in ${inQuotes(weight)}.`);
  if (missing > 0) {
    const tips = counted(missing, "tip has", "tips have");
    notices.push(`${tips} no value in ${inQuotes(weight)}, which counts as a weight of 1.`);
  }
  return weights.map((value) => (Number.isNaN(value) ? 1 : value));
}

export function resolve(
  tree: Tree,
  request: SampleRequest,
): { resolved: Request; notices: string[] } {
  checkShape(tree, request);
  const { k, steps, strength, radius, metadata } = request;
  const keep = resolveChoice(tree, request.keep, metadata);
  if (keep.misses.length > 0) throw new InputError(`Among the tips to keep, ${keep.misses[0]}`);
  const exclude = resolveChoice(tree, request.exclude, metadata);
  const notices = [
    ...tree.notices,
    ...(metadata?.notices ?? []),
    ...exclude.misses.map((miss) => `Among the tips to exclude, ${miss}`),
  ];
  const resolved: Request = {
    k,
    method: request.method ?? "",
    kernel: request.kernel ?? "auto",
    seed: request.seed ?? pickSeed(),
    draws: request.draws ?? 1,
    firstDraw: request.firstDraw ?? 0,
    steps,
    strength,
    radius,
    lengths: request.lengths ?? "",
    balance: request.balance,
    binary: request.binary ?? false,
    tips: {
      keep: keep.tips,
      exclude: exclude.tips,
      weights: weightsOf(tree, request, notices),
      ignoreExcluded: request.ignoreExcluded ?? false,
    },
    groups: groupRules(tree, request, notices),
  };
  return { resolved, notices };
}

/** Runs `calls` with the request as the core takes it. `resolved` lasts only as long as they do. */
export function withRequest<Value>(
  tree: Tree,
  request: SampleRequest,
  calls: (core: Core, file: TreeFile, resolved: Request) => Value,
): { value: Value; seed: number; notices: string[] } {
  const { resolved, notices } = resolve(tree, request);
  const value = withTree(tree, (core, file) => calls(core, file, resolved));
  return { value, seed: resolved.seed, notices };
}

/** The core reports after every draw, which is more than a listener wants. */
export function sparingly(onProgress?: OnProgress): OnProgress {
  let reported = 0;
  return (share) => {
    if (share < reported + 0.005 && share < 1) return;
    reported = share;
    onProgress?.(share);
  };
}
