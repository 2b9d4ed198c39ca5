import * as v from "valibot";
import { checked } from "../checked.js";
import type { Tree } from "../tree.js";
import { withRequest } from "./request.js";
import { indicesOf, type TipSet } from "./score.js";
import type { SampleRequest } from "./types.js";

export interface PickTies {
  /** By its place in the file, as are the alternatives. */
  pick: number;
  /** Any one of these could take the pick's place, with the other picks as they are. */
  alternatives: Int32Array;
  /** Whether the list was cut short. */
  hasMore: boolean;
}

// On a star every tip can be tied with every pick.
const mostPairs = 2_000_000;

/**
 * For each tip of a set that an optimiser gave, the tips that would do as well. For `max-pd` that
 * is all of them; the other methods may have more. `most` limits each pick's list.
 */
export function tiesOf(
  tree: Tree,
  set: TipSet,
  request: SampleRequest,
  options: { most?: number } = {},
): PickTies[] {
  const count = v.pipe(v.number(), v.integer(), v.minValue(1));
  checked(v.strictObject({ most: v.optional(count) }), options, "The options");
  const picks = Int32Array.from(new Set(indicesOf(tree, set))).sort();
  const most = Math.min(options.most ?? Math.ceil(mostPairs / picks.length), tree.tips);
  const { value } = withRequest(tree, request, (core, file, resolved) =>
    core.alternatives(file, resolved, picks, most + 1),
  );
  return value.map((tips, at) => ({
    pick: picks[at] as number,
    alternatives: tips.subarray(0, most),
    hasMore: tips.length > most,
  }));
}
