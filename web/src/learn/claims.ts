// What Section 4 of the paper reports of its one draw, and the same question put to many draws.
import type { CladeComparison } from "#api";
import { formatPercent } from "../ui/format.js";

type Tallies = CladeComparison["tallies"];
type Tally = Tallies["exact"];

interface Finding {
  words: string;
  /** How often one draw by each method comes out as in the paper, and how often the reverse. */
  odds?: string;
  verdict?: "Agrees" | "Disagrees" | "Within noise";
}

interface Claim {
  printed: string;
  check: (tallies: Tallies) => Finding;
}

/** The paper drew once, so a verdict needs this share of single draws on its side. */
const convincing = 0.9;

/** `scores` should be higher for the k-DPP. A draw with NaN cannot be compared. */
function judged(
  { exact, proportional }: Tallies,
  scores: (tally: Tally) => Int32Array | Float64Array,
): Omit<Finding, "words"> {
  const theirs = scores(proportional);
  const leads = Array.from(scores(exact), (ours, draw) => ours - (theirs[draw] as number));
  const [alike, reverse] = [1, -1].map(
    (sign) => leads.filter((lead) => Math.sign(lead) === sign).length / leads.length,
  ) as [number, number];
  return {
    odds: `As in the paper in ${formatPercent(alike)} of draws, the reverse in ${formatPercent(reverse)}.`,
    verdict: alike >= convincing ? "Agrees" : reverse >= convincing ? "Disagrees" : "Within noise",
  };
}

function morePicks(tallies: Tallies): Finding {
  const { exact, proportional } = tallies;
  const words = `${exact.meanPicks.toFixed(1)} against ${proportional.meanPicks.toFixed(1)}.`;
  return { words, ...judged(tallies, ({ picksByDraw }) => picksByDraw) };
}

function missedLessOften(tallies: Tallies): Finding {
  const [ours, theirs] = [tallies.exact, tallies.proportional].map(({ missed }) =>
    formatPercent(missed),
  );
  const words = `the k-DPP misses them in ${ours} of draws, proportional in ${theirs}.`;
  return { words, ...judged(tallies, ({ picksByDraw }) => picksByDraw.map(Math.sign)) };
}

function fartherApart(tallies: Tallies): Finding {
  const [ours, theirs] = [tallies.exact, tallies.proportional].map(({ edgesApart }) =>
    edgesApart?.toFixed(1),
  );
  if (!ours || !theirs) return { words: "too few picks to compare." };
  const words = `${ours} branches apart against ${theirs}.`;
  return { words, ...judged(tallies, ({ edgesByDraw }) => edgesByDraw) };
}

export const claims: Record<string, Claim> = {
  Craniata: { printed: "the k-DPP picks more than proportional, 22 against 18.", check: morePicks },
  Aves: { printed: "the k-DPP picks more than proportional, 11 against 8.", check: morePicks },
  Amphibia: { printed: "only proportional misses them.", check: missedLessOften },
  Primates: { printed: "the k-DPP’s two picks lie farther apart.", check: fartherApart },
};
