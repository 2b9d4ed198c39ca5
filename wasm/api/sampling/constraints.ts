// For comparing methods on one request. The core refuses what a method cannot take; this drops it.
import type { Method, SampleSettings } from "./types.js";

export type Constraint = "weights" | "quotas";

const takers: Record<Constraint, Method[]> = {
  weights: ["spread", "balanced", "exact", "chain", "max-det", "medoids"],
  quotas: ["spread", "balanced", "chain", "uniform", "max-det", "max-pd", "medoids"],
};

const unset: Record<Constraint, SampleSettings> = {
  weights: { weight: undefined },
  quotas: { minPerGroup: undefined, maxPerGroup: undefined, quotas: undefined },
};

export function hasQuotas({ minPerGroup, maxPerGroup, quotas = {} }: SampleSettings): boolean {
  const limits = Object.values(quotas).flatMap(({ min, max }) => [min, max]);
  return [minPerGroup, maxPerGroup, ...limits].some((limit) => limit !== undefined);
}

/** The request under `method`, and the constraints that had to go for it. */
export function asTakenBy<Request extends SampleSettings>(
  request: Request,
  method: Method,
): { request: Request; without: Constraint[] } {
  const isSet = { weights: request.weight !== undefined, quotas: hasQuotas(request) };
  const without = (["weights", "quotas"] as const).filter(
    (constraint) => isSet[constraint] && !takers[constraint].includes(method),
  );
  const dropped = without.map((constraint) => unset[constraint]);
  return { request: Object.assign({ ...request, method }, ...dropped), without };
}
