// A request's way into the core, which finds the tips that its names and columns mean.
import type { Resolved, TreeFile } from "#engine";
import { checked } from "../checked.js";
import type { Core, OnProgress } from "../engine.js";
import { InputError } from "../errors.js";
import { tableOf } from "../formats/metadata.js";
import { pickSeed } from "../seed.js";
import { allTips, type Tree, tipNames, withTree } from "../tree.js";
import { requestShape } from "./shape.js";
import {
  type Condition,
  type OptionInfo,
  optionTable,
  type Quota,
  type SampleRequest,
  type TipChoice,
} from "./types.js";

function tipsMatching(tree: Tree, pattern: string): Int32Array {
  let expression: RegExp;
  try {
    expression = new RegExp(pattern);
  } catch (error) {
    throw new InputError(`${(error as SyntaxError).message}.`, "bad-pattern", { pattern });
  }
  const names = tipNames(tree);
  return allTips(tree).filter((tip) => expression.test(names[tip] as string));
}

const conditionsForCore = (conditions: Condition[]): object[] =>
  conditions.map(({ column, op = "", value }) => ({
    column,
    op,
    values: [value].flat().map(String),
  }));

const cladesForCore = (clades: (string | number)[]): object[] =>
  clades.map((clade) =>
    typeof clade === "number" ? { label: "", node: clade } : { label: clade, node: undefined },
  );

/** How a value of each kind becomes its member of the core's `Settings`. The rest go as they are. */
const forms: Partial<Record<OptionInfo["kind"], (value: never, tree: Tree) => unknown>> = {
  words: (words: string | string[]) => [words].flat(),
  conditions: conditionsForCore,
  clades: cladesForCore,
  tips: ({ names = [], pattern = "", where = [], clades = [] }: TipChoice, tree) => ({
    names,
    pattern,
    patternTips: pattern ? tipsMatching(tree, pattern) : [],
    where: conditionsForCore(where),
    clades: cladesForCore(clades),
  }),
  quotas: (quotas: Record<string, Quota>) =>
    Object.entries(quotas).map(([name, { min, max }]) => ({ name: name.normalize(), min, max })),
  shares: (shares: string | Record<string, number>) => ({
    rule: typeof shares === "string" ? shares : "",
    targets: Object.entries(typeof shares === "string" ? {} : shares).map(([group, amount]) => ({
      group: group.normalize(),
      amount,
    })),
  }),
};

export function settingsForCore(tree: Tree, request: SampleRequest): Record<string, unknown> {
  checked(requestShape, request, "The request");
  const given = optionTable.filter(({ name }) => request[name] !== undefined);
  return Object.fromEntries(
    given.map(({ name, kind }) => [
      name,
      forms[kind]?.(request[name] as never, tree) ?? request[name],
    ]),
  );
}

/** Runs `calls` with the request as the core takes it. `resolved` lasts only as long as they do. */
export function withRequest<Value>(
  tree: Tree,
  request: SampleRequest,
  calls: (core: Core, file: TreeFile, resolved: Resolved) => Value,
): { value: Value; seed: number; notices: string[] } {
  const settings = settingsForCore(tree, request);
  const { seed = pickSeed(), metadata } = request;
  return withTree(tree, (core, file) => {
    const resolved = core.resolveRequest(file, tableOf(tree, metadata), { ...settings, seed });
    try {
      const notices = [
        ...tree.notices,
        ...(metadata?.notices ?? []),
        ...core.requestNotices(resolved),
      ];
      return { value: calls(core, file, resolved), seed, notices: [...new Set(notices)] };
    } finally {
      resolved.delete();
    }
  });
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
