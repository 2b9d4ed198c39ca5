// Settings that phylodpp 0.1.0 wrote, in a settings file of version 1 or in a link.
import { hasQuotas } from "../sampling/constraints.js";
import type { SampleSettings } from "../sampling/types.js";
import type { Tree } from "../tree.js";

/** Today's settings for the same picks, with a notice wherever 0.1.0 was wrong and they may differ. */
export function migrateSettings(old: SampleSettings): {
  settings: SampleSettings;
  notices: string[];
} {
  const isLimited = hasQuotas(old);
  const isChain = isLimited || old.steps !== undefined || (old.strength ?? 1) !== 1;
  const settings: SampleSettings = {
    ...old,
    method: old.method ?? (isChain ? "chain" : "exact"),
    lengths: "given",
    ...(old.weight !== undefined && { missingWeight: 1 }),
  };
  const notices: string[] = [];
  const saved = "These settings are from phylodpp 0.1.0";
  if (isLimited) {
    // They were the steps of a chain that could get stuck, however many it took.
    delete settings.steps;
    notices.push(`${saved}, which could go wrong under limits per group, so the picks may differ.`);
  } else if ((old.strength ?? 1) > 1 && (old.k ?? 0) > 10_000 && old.steps === undefined) {
    notices.push(`${saved}, whose chain took more steps at this k, so the picks may differ.`);
  } else if (settings.method === "medoids" && old.weight !== undefined) {
    notices.push(
      `${saved}, which could pick a tip of weight 0 beside an identical one with weight. ` +
        "Where it did, the picks may differ.",
    );
  }
  return { settings, notices };
}

/** Medoids now take a shortcut on a ladder or a fork of over 100,000, which may settle ties otherwise. */
export function noticesForTree(
  { method }: SampleSettings,
  { tips, nodes, height }: Tree,
): string[] {
  const widestPossibleFork = tips - (nodes - tips) + 1;
  if (method !== "medoids" || Math.max(height, widestPossibleFork) <= 100_000) return [];
  return [
    "These settings are from phylodpp 0.1.0. On a tree this deep or bushy, the picks may differ.",
  ];
}
