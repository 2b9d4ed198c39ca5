// For comparing methods on one request. The core refuses what a method cannot take; this drops it.
import { type Method, type OptionInfo, optionTable, type SampleSettings } from "./types.js";

export type Constraint = "weights" | "quotas";

export function methodTakes(method: Method, { methods }: OptionInfo): boolean {
  return methods?.includes(method) ?? true;
}

export function hasQuotas(settings: SampleSettings): boolean {
  const { minPerGroup, maxPerGroup, shares, quotas = {} } = settings;
  const limits = Object.values(quotas).flatMap(({ min, max }) => [min, max]);
  return [minPerGroup, maxPerGroup, shares, ...limits].some((limit) => limit !== undefined);
}

/** The request under `method`, without the options that it would refuse, and the constraints lost. */
export function asTakenBy<Request extends SampleSettings>(
  request: Request,
  method: Method,
): { request: Request; without: Constraint[] } {
  const refused = optionTable.filter((option) => !methodTakes(method, option));
  const isTaken = ([name]: [string, unknown]): boolean =>
    refused.every((option) => option.name !== name);
  const taken = {
    ...Object.fromEntries(Object.entries(request).filter(isTaken)),
    method,
  } as Request;
  const without: Constraint[] = [];
  if (request.weight !== taken.weight) without.push("weights");
  if (hasQuotas(request) && !hasQuotas(taken)) without.push("quotas");
  return { request: taken, without };
}
