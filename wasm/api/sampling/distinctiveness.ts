import type { Tree } from "../tree.js";
import { withRequest } from "./request.js";
import { evenDating, riskStatements } from "./statements.js";
import type { Lengths, RunFacts, SampleRequest } from "./types.js";

/** A value for each tip, in file order. NaN for a tip that is filtered out or extinct. */
export interface Distinctiveness {
  /** Each branch's length, shared equally among the tips below it. */
  fairProportion: Float64Array;
  /** These two need the request's `risk`. */
  EDGE?: Float64Array;
  EDGE2?: Float64Array;
  lengths: Lengths;
  notices: string[];
}

/** How much of the tree rests on each tip. Of the request, the lengths, filters and risk matter. */
export function distinctiveness(tree: Tree, request: SampleRequest = {}): Distinctiveness {
  const { value, notices } = withRequest(tree, request, (core, file, resolved) => ({
    ...core.distinctiveness(file, resolved),
    facts: core.requestFacts(resolved) as RunFacts,
    lengths: core.requestLengths(file, resolved) as Lengths,
  }));
  const { fairProportion, edge, edge2, facts, lengths } = value;
  if (lengths === "even") notices.push(evenDating);
  const leftOut = tree.tips - facts.counted;
  if (leftOut > 0) {
    const rules = facts.filters.map(({ rule }) => rule).join(", and ") || "that are not excluded";
    notices.push(`Only tips ${rules} are scored, which leaves out ${leftOut}.`);
  }
  return {
    fairProportion,
    ...(facts.risk && { EDGE: edge, EDGE2: edge2 }),
    lengths,
    notices: [...notices, ...riskStatements(facts)],
  };
}
