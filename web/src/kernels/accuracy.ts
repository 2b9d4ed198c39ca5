import type { SvmResult } from "#api";
import { formatCount } from "../ui/format.js";

/** Rounded down, so that only a perfect score reads 100%. */
export function formatAccuracy(share: number): string {
  return `${Math.floor(1000 * share + 1e-9) / 10}%`;
}

/** "3,789 of 3,793" */
export function hitsOf({ given, accuracy }: SvmResult): string {
  const labelled = given.filter((code) => code >= 0).length;
  return `${formatCount(Math.round(accuracy * labelled))} of ${formatCount(labelled)}`;
}
