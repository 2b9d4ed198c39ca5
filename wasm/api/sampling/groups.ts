// The groups that quotas apply to: a metadata column's values, or clades.
import type { GroupRules } from "#engine";
import { nodePlace } from "../drawing/places.js";
import { InputError } from "../errors.js";
import { textColumn, treeMetadata } from "../formats/metadata.js";
import { findClade } from "../formats/names.js";
import { inQuotes, listed } from "../formats/wording.js";
import type { Tree } from "../tree.js";
import type { SampleRequest } from "./types.js";

interface Groups {
  names: string[];
  /** -1 for a tip in no group. */
  groupOfTip: Int32Array;
}

function groupsOfColumn(cells: string[]): Groups {
  const places = new Map<string, number>();
  const groupOfTip = Int32Array.from(cells, (cell) => {
    if (cell !== "" && !places.has(cell)) places.set(cell, places.size);
    return places.get(cell) ?? -1;
  });
  return { names: [...places.keys()], groupOfTip };
}

function groupsOfClades(tree: Tree, clades: (string | number)[]): Groups {
  const names = clades.map((clade) => String(clade).normalize());
  const groupOfTip = new Int32Array(tree.tips).fill(-1);
  for (const [group, clade] of clades.entries()) {
    const { firstTip, tips } = findClade(tree, clade);
    const own = groupOfTip.subarray(firstTip, firstTip + tips);
    const other = names[own.find((earlier) => earlier >= 0) ?? -1];
    if (other !== undefined) {
      const both = `${inQuotes(other)} and ${inQuotes(String(clade))}`;
      throw new InputError(`The clades ${both} overlap, and a tip can be in only one group.`);
    }
    own.fill(group);
  }
  return { names, groupOfTip };
}

function groupsOf(tree: Tree, { groupBy, groupClades = [], metadata }: SampleRequest): Groups {
  if (groupBy !== undefined && groupClades.length > 0) {
    throw new InputError("Group by a column or by clades, not by both.");
  }
  if (groupClades.length > 0) return groupsOfClades(tree, groupClades);
  return groupsOfColumn(
    groupBy === undefined ? [] : textColumn(metadata ?? treeMetadata(tree), groupBy),
  );
}

export function groupRules(tree: Tree, request: SampleRequest, notices: string[]): GroupRules {
  const { names, groupOfTip } = groupsOf(tree, request);
  const { minPerGroup, maxPerGroup } = request;
  const quotas = new Map(
    Object.entries(request.quotas ?? {}).map(([name, quota]) => [name.normalize(), quota]),
  );
  const unknown = [...quotas.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known =
      names.length > 0
        ? `The groups are ${listed(names.map(inQuotes), 20)}.`
        : "Name a column or clades to group by.";
    throw new InputError(`There is no group called ${inQuotes(unknown)}. ${known}`);
  }
  if (groupOfTip.length > 0 && quotas.size === 0 && (minPerGroup ?? maxPerGroup) === undefined) {
    notices.push("The groups have no minimum or maximum, so they do not affect the sample.");
  }
  // A clade that was given by its node's number is called by its label in messages.
  const labels = request.groupClades?.map((clade) =>
    typeof clade === "number" ? nodePlace(tree, clade).name : clade,
  );
  const groups = names.map((name, group) => ({
    name: labels?.[group] || name,
    min: quotas.get(name)?.min,
    max: quotas.get(name)?.max,
  }));
  return { groupOfTip, groups, minPerGroup, maxPerGroup };
}
