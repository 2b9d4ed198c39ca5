// What Section 4 of the paper reports of its one draw, and the same question put to many draws.
import type { CladeComparison } from "phylodpp";
import { formatPercent } from "../ui/format.js";

type Tallies = CladeComparison["tallies"];

interface Finding {
  words: string;
  verdict?: "Agrees" | "Disagrees" | "No difference";
}

interface Claim {
  printed: string;
  check: (tallies: Tallies) => Finding;
}

/** Judges the figures as they are shown, so that the words never contradict them. */
function verdict(shouldBeLarger: string, other: string): Finding["verdict"] {
  const lead = Number.parseFloat(shouldBeLarger) - Number.parseFloat(other);
  return lead === 0 ? "No difference" : lead > 0 ? "Agrees" : "Disagrees";
}

function morePicks({ exact, proportional }: Tallies): Finding {
  const [ours, theirs] = [exact.meanPicks.toFixed(1), proportional.meanPicks.toFixed(1)];
  return { words: `${ours} against ${theirs}.`, verdict: verdict(ours, theirs) };
}

function missedLessOften({ exact, proportional }: Tallies): Finding {
  const [ours, theirs] = [formatPercent(exact.missed), formatPercent(proportional.missed)];
  const words = `the k-DPP misses them in ${ours} of draws, proportional in ${theirs}.`;
  return { words, verdict: verdict(theirs, ours) };
}

function fartherApart({ exact, proportional }: Tallies): Finding {
  const [ours, theirs] = [exact.edgesApart?.toFixed(1), proportional.edgesApart?.toFixed(1)];
  if (!ours || !theirs) return { words: "too few picks to compare." };
  return { words: `${ours} branches apart against ${theirs}.`, verdict: verdict(ours, theirs) };
}

export const claims: Record<string, Claim> = {
  Craniata: { printed: "the k-DPP picks more than proportional, 22 against 18.", check: morePicks },
  Aves: { printed: "the k-DPP picks more than proportional, 11 against 8.", check: morePicks },
  Amphibia: { printed: "only proportional misses them.", check: missedLessOften },
  Primates: { printed: "the k-DPP’s two picks lie farther apart.", check: fartherApart },
};
