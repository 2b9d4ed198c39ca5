// Identity as measured on the sequences themselves.
import { guard, ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import type { TipIndices, Tree } from "../tree.js";
import { type Built, builtOf } from "./built.js";

function sequencesOf(tree: Tree): NonNullable<Built["sequences"]> {
  const sequences = builtOf(tree)?.sequences;
  if (sequences) return sequences;
  throw new InputError("Identity needs a tree that was built from sequences.", "no-sequences");
}

function checkIdentity(identity: number): void {
  if (typeof identity === "number" && identity >= 0 && identity <= 1) return;

  const message = `The identity must be from 0 to 1, not ${identity}.`;
  throw new InputError(message, "bad-option", { option: "identity" });
}

export interface Identities {
  /** For each tip, the pick that stands for it. */
  pick: Int32Array;
  /** For each tip, the share of the shorter sequence that the two have in common. */
  identity: Float64Array;
}

/**
 * A tip's pick is the most identical of those few that seem nearest. Where that falls short of
 * `wanted`, all picks are tried.
 */
export function identities(tree: Tree, picks: TipIndices, wanted = 0): Identities {
  const { core, file } = sequencesOf(tree);
  checkIdentity(wanted);
  return guard(core, () => file.identities(Int32Array.from(picks), wanted));
}

/** Few picks, the kept among them, so that every counted tip has this identity to one. */
export function coverByIdentity(
  tree: Tree,
  { kept, eligible, counted }: Record<"kept" | "eligible" | "counted", Int32Array>,
  identity: number,
  onProgress: OnProgress = ignoreProgress,
): Int32Array {
  const { core, file } = sequencesOf(tree);
  checkIdentity(identity);
  const picks = guard(core, () => file.cover({ kept, eligible, counted }, identity, onProgress));
  onProgress(1);
  return picks;
}
