// How many tips, or how much money, is enough? The best that each size can do, as a share of all
// there is to gain.
import * as v from "valibot";
import type { Curve as CoreCurve } from "#engine";
import { checked } from "../checked.js";
import { ignoreProgress, type OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { type Tree, withTree } from "../tree.js";
import { asTakenBy } from "./constraints.js";
import type { Best, Optimiser } from "./marks.js";
import { withRequest } from "./request.js";
import type { SampleRequest } from "./types.js";

export interface CurvePoint {
  k: number;
  /** As `bestPossible` measures it. With `risk`, the diversity is the expected amount saved. */
  value: number;
  /** For `max-pd`, of the whole tree's diversity. For `medoids`, the cut from the smallest k. */
  share: number;
  /** Whether no set of this size does better. */
  exact: boolean;
}

export interface BudgetPoint extends CurvePoint {
  budget: number;
}

export interface CurveReading<Point = CurvePoint> extends Pick<Best, "without"> {
  /** Ascending, and closer together at the start. */
  points: Point[];
  /** The smallest size that reaches the target, if any does. */
  enough?: Point;
  notices: string[];
}

/** It remembers its points, so a second target costs little. */
export interface Curve {
  /** Undefined for a k that the lists or quotas rule out. */
  at(k: number): CurvePoint | undefined;
  /** Runs to k = 100 or four times the request's k, and further if `target`, a share, needs it. */
  read(target?: number, onProgress?: OnProgress): CurveReading;
}

function started(
  tree: Tree,
  request: SampleRequest,
  method: Optimiser,
): [CoreCurve, Curve["read"]] {
  const { request: taken, without } = asTakenBy(request, method);
  const { value, notices } = withRequest(tree, taken, (core, file, resolved) =>
    core.startCurve(file, resolved, method === "max-pd"),
  );
  const curve = value as CoreCurve;
  const read = (target?: number, onProgress = ignoreProgress): CurveReading => {
    checked(v.optional(v.number()), target, "The target");
    const reading = withTree(tree, () => curve.read(target, onProgress));
    return { ...reading, without: without[0], notices };
  };
  return [curve, read];
}

/** The best score against k. A budget in the request is not used: see `budgetCurve`. */
export function curveOf(tree: Tree, request: SampleRequest, method: Optimiser): Curve {
  checked(v.picklist(["max-pd", "medoids"]), method, "The method");
  const { cost, budget, ...bySize } = request;
  const [curve, read] = started(tree, bySize, method);
  const at = (k: number): CurvePoint | undefined =>
    k === (k | 0) ? withTree(tree, () => curve.at(k)) : undefined;
  return { at, read };
}

/**
 * The most diversity against money. It runs to four times the request's budget, and further if
 * `target`, a share, needs it. Without a budget it runs to the cost of all tips.
 */
export function budgetCurve(
  tree: Tree,
  request: SampleRequest,
  target?: number,
  onProgress?: OnProgress,
): CurveReading<BudgetPoint> {
  const { k, extra, budget = 0, ...byMoney } = request;
  if (request.cost === undefined) {
    const fields = { option: "budget", needs: "cost" };
    throw new InputError("A curve of money needs a column of costs.", "option-needs", fields);
  }
  const [curve, read] = started(tree, { ...byMoney, budget }, "max-pd");
  try {
    return read(target, onProgress) as CurveReading<BudgetPoint>;
  } finally {
    curve.delete();
  }
}
