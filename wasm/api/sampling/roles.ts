// What a request makes of the tips and the columns, before anything is picked.
import type { TipRoles } from "#engine";
import { type Metadata, metadataOf, tableOf } from "../formats/metadata.js";
import { type Tree, withTree } from "../tree.js";
import { hasQuotas } from "./constraints.js";
import { settingsForCore, withRequest } from "./request.js";
import type { Method, RunFacts, SampleRequest, TipChoice } from "./types.js";

export type { TipRoles };

/** The tips that are kept, excluded or filtered out; that can be picked; and that the scores count. */
export function tipRoles(tree: Tree, request: SampleRequest): TipRoles {
  return withRequest(tree, request, (core, file, resolved) => core.tipRoles(file, resolved)).value;
}

/** The method that the request names, or else the one that its other options call for. */
export function methodFor(tree: Tree, request: SampleRequest): Method {
  const settings = settingsForCore(tree, request);
  return withTree(tree, (core) => core.requestMethod(settings, hasQuotas(request))) as Method;
}

/** The tips that a choice names, ascending. Parts that match nothing are passed over. */
export function chooseTips(tree: Tree, choice?: TipChoice, metadata?: Metadata): Int32Array {
  return tipRoles(tree, { exclude: choice, metadata }).excluded;
}

/** Each filter of the request, and how many tips are left after it and those before it. */
export function filterCounts(tree: Tree, request: SampleRequest): RunFacts["filters"] {
  const { value } = withRequest(tree, request, (core, _file, resolved) =>
    core.requestFacts(resolved),
  );
  return (value as RunFacts).filters;
}

/**
 * The request's metadata with the fields of the names, and with each computed column that it or
 * `also` names: year, month, week, fairProportion, EDGE or EDGE2.
 */
export function withComputedColumns(
  tree: Tree,
  request: SampleRequest,
  also: string[] = [],
): Metadata {
  const settings = settingsForCore(tree, request);
  const table = tableOf(tree, request.metadata);
  const wider = withTree(tree, (core) => core.withComputedColumns(table, settings, also));
  return Object.assign(metadataOf(tree, wider), { idColumn: request.metadata?.idColumn });
}
