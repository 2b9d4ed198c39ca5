// A paragraph for the methods section of a paper.
import { nodePlace } from "../drawing/places.js";
import { treeOptions } from "../formats/read-tree.js";
import { counted, inQuotes } from "../formats/wording.js";
import { pdKindOf } from "../sampling/pd-kind.js";
import { rounded, statementsOf } from "../sampling/statements.js";
import type { SampleResult } from "../sampling/types.js";
import { type Tree, tipNames } from "../tree.js";
import { type Run, version } from "./run.js";

export const citation =
  "Wehbe D, Wicker N, Al-Ayoubi B, Moulinier L (2021). Fixed-size determinantal point processes " +
  "sampling for species phylogeny. MathematicS In Action 10, 1-13.";

const kernelWords: Record<SampleResult["kernel"], string> = {
  ancestors: "the kernel that counts the ancestors two tips share",
  normalized: "the normalized kernel of shared ancestors",
  lengths: "the kernel of shared branch length from the root",
  unrooted: "the unrooted kernel of branch lengths",
  commute: "the commute-time kernel of the tree",
  diffusion: "the diffusion kernel of the tree",
};

function howPicked({ settings, result }: Run): string {
  const { radius, binary, identity, budget, weight } = settings;
  const { kernel, steps, strength = 1, facts } = result;
  const process = "a fixed-size determinantal point process (k-DPP)";
  const drawn =
    steps === undefined
      ? "by exact sampling from"
      : `by ${counted(steps, "step")} of a Markov chain for`;
  const power = strength === 1 ? "" : `, with determinants raised to the power ${strength}`;
  const diversity = `${pdKindOf(result) === "pd" ? "unrooted" : "rooted"} phylogenetic diversity`;
  const beyond = radius ? ` beyond a radius of ${radius}` : "";
  const distance = binary
    ? `the ${weight ? "weight" : "number"} of tips further than ${radius} from a selected tip`
    : `the summed distance${beyond} from each tip to the nearest selected tip`;
  switch (result.method) {
    case "spread":
      return `${drawn} ${process} whose kernel cuts the tree into strata`;
    case "exact":
    case "chain":
      return `${drawn} ${process} with ${kernelWords[kernel]}${power}`;
    case "proportional":
      return "by proportional sampling, a baseline for the k-DPP";
    case "uniform":
      return "at random, without regard to the tree";
    case "max-det":
      return `by a greedy search with swaps for the most probable set of ${process} with ${kernelWords[kernel]}`;
    case "max-pd": {
      const aim = facts.risk
        ? "the expected phylogenetic diversity that their rescue saves"
        : diversity;
      return `to maximize ${aim}${budget === undefined ? "" : " within a budget"}`;
    }
    case "balanced":
      return `to trade ${diversity} (balance 1) against ${distance} (balance 0), at a balance of ${result.balance}`;
    case "medoids":
      return `to minimize ${distance} (k-medoids)`;
    case "cover":
      if (identity === undefined)
        return `as the fewest that leave every tip within ${radius} of a selected tip`;
      return (
        `so that every sequence has at least ${rounded(100 * identity)}% identity to a selected one ` +
        "(identical letters over the length of the shorter sequence)"
      );
  }
}

/** A clade that was chosen by its node's number is told by its name, or by its outermost tips. */
function describeClade(tree: Tree, clade: string | number): string {
  const name = typeof clade === "string" ? clade : nodePlace(tree, 0).name;
  if (name) return `the clade ${inQuotes(name)}`;
  const [first, last] = tipNames(tree, [0, tree.tips - 1]);
  return `the smallest clade that holds "${first}" and "${last}"`;
}

export function methodsParagraph(run: Run): string {
  const { tree, settings, result } = run;
  const { clade, tree: number } = treeOptions(tree);
  const source =
    (clade === undefined || clade === "" ? "the tree" : describeClade(tree, clade)) +
    (tree.trees > 1 && number ? ` (tree ${number} of ${counted(tree.trees, "tree")})` : "");
  const sentences = [
    ...(tree.origin ? [tree.origin.sentence] : []),
    `We selected ${result.k} of the ${counted(tree.tips, "tip")} of ${source} ${howPicked(run)}, ` +
      `using phylodpp ${version}, which builds on Wehbe et al. (2021).`,
    ...statementsOf(tree, settings, result).map(({ text }) => text),
  ];
  return `${sentences.join(" ")}\n\n${citation}\n`;
}
