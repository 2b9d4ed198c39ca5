// What Section 4 of the paper reports of its one draw, and the same question put to many draws.
import type { CladeComparison } from "phylodpp";
import { formatPercent } from "../ui/format.js";

type Tallies = CladeComparison["tallies"];

interface Claim {
  printed: string;
  check: (tallies: Tallies) => string;
}

/** Judges the figures as they are shown, so that the words never contradict them. */
function verdict(shouldBeLarger: string, other: string): string {
  const lead = Number.parseFloat(shouldBeLarger) - Number.parseFloat(other);
  return lead === 0 ? "No difference." : lead > 0 ? "Agrees." : "Disagrees.";
}

function morePicks({ exact, proportional }: Tallies): string {
  const [ours, theirs] = [exact.meanPicks.toFixed(1), proportional.meanPicks.toFixed(1)];
  return `${ours} against ${theirs}. ${verdict(ours, theirs)}`;
}

function missedLessOften({ exact, proportional }: Tallies): string {
  const [ours, theirs] = [formatPercent(exact.missed), formatPercent(proportional.missed)];
  return `it misses them in ${theirs} of draws, the k-DPP in ${ours}. ${verdict(theirs, ours)}`;
}

function fartherApart({ exact, proportional }: Tallies): string {
  const [ours, theirs] = [exact.edgesApart?.toFixed(1), proportional.edgesApart?.toFixed(1)];
  if (!ours || !theirs) return "too few picks to compare.";
  return `${ours} branches apart against ${theirs}. ${verdict(ours, theirs)}`;
}

export const claims: Record<string, Claim> = {
  Craniata: { printed: "the k-DPP picks more than proportional, 22 against 18.", check: morePicks },
  Aves: { printed: "the k-DPP picks more than proportional, 11 against 8.", check: morePicks },
  Amphibia: { printed: "only the proportional method misses them.", check: missedLessOften },
  Primates: { printed: "two picks each, but the k-DPP’s are farther apart.", check: fartherApart },
};
