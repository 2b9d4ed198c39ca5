// A paragraph for the methods section of a paper.
import { treeOptions } from "../formats/read-tree.js";
import { counted, inQuotes, listed } from "../formats/wording.js";
import type { SampleResult, SampleSettings, TipChoice } from "../sampling/types.js";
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

function howPicked({ settings: { radius, binary }, result }: Run): string {
  const { kernel, steps = 0, strength = 1 } = result;
  const dpp = `a fixed-size determinantal point process (k-DPP) with ${kernelWords[kernel]}`;
  switch (result.method) {
    case "spread":
    case "exact":
      return `by exact sampling from ${dpp}`;
    case "chain": {
      const power = strength === 1 ? "" : `, with determinants raised to the power ${strength}`;
      return `by ${counted(steps, "step")} of a lazy Markov chain for ${dpp}${power}`;
    }
    case "proportional":
      return "by proportional sampling, a baseline for the k-DPP";
    case "uniform":
      return "at random, without regard to the tree";
    case "max-det":
      return `by a greedy search with swaps for the most probable set of ${dpp}`;
    case "max-pd":
      return `to maximize ${kernel === "unrooted" ? "unrooted" : "rooted"} phylogenetic diversity`;
    case "balanced":
    case "medoids": {
      if (binary) return `to leave the fewest tips further than ${radius ?? 0} from a selected tip`;
      const beyond = radius ? ` beyond a radius of ${radius}` : "";
      return `to minimize the summed distance${beyond} from each tip to the nearest selected tip (k-medoids)`;
    }
    case "cover":
      return `as the fewest that leave every tip within ${radius} of a selected tip`;
  }
}

function chosen(choice: TipChoice | undefined): string {
  const { names = [], pattern, where = [], clades = [] } = choice ?? {};
  const cladeName = (clade: string | number): string =>
    typeof clade === "number" ? `node ${clade}` : inQuotes(clade);
  return [
    names.length > 0 && counted(names.length, "listed name"),
    pattern && `names that match ${inQuotes(pattern)}`,
    ...where.map(({ column, value }) => `tips whose ${column} is ${inQuotes(value)}`),
    clades.length > 0 && `tips under ${listed(clades.map(cladeName))}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function quotaSentence(settings: SampleSettings): string {
  const { groupBy, minPerGroup: min, maxPerGroup: max, quotas = {} } = settings;
  const limits = [min && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean);
  const group = groupBy === undefined ? "chosen clade" : `value of ${inQuotes(groupBy)}`;
  const overrides = Object.keys(quotas).length;
  const own = overrides > 0 ? `${counted(overrides, "group")} had separate limits.` : "";
  if (limits.length === 0) return own;
  return `The selection held ${limits.join(" and ")} for each ${group}. ${own}`.trim();
}

export function methodsParagraph(run: Run): string {
  const { tree, settings, result } = run;
  const { clade, tree: number = 1 } = treeOptions(tree);
  const source =
    (clade ? `the clade ${clade}` : "the tree") +
    (tree.trees > 1 ? ` (tree ${number} of ${counted(tree.trees, "tree")})` : "");
  const { optimality, draws } = result;
  const [kept, excluded] = [chosen(settings.keep), chosen(settings.exclude)];
  const sentences = [
    `We selected ${result.k} of the ${counted(tree.tips, "tip")} of ${source} ${howPicked(run)}, ` +
      `using phylodpp ${version}, which builds on Wehbe et al. (2021).`,
    !tree.usableLengths && "Every branch counted as length 1.",
    optimality?.exact && "The solution is exact.",
    optimality?.exact === false &&
      `Its objective is ${optimality.objective.toPrecision(6)}, and no set can do better than ` +
        `${optimality.bound.toPrecision(6)}.`,
    settings.weight !== undefined && `Tips were weighted by ${inQuotes(settings.weight)}.`,
    kept && `These were always included: ${kept}.`,
    excluded &&
      `These could not be selected${settings.ignoreExcluded ? " and were not scored" : ""}: ${excluded}.`,
    quotaSentence(settings),
    draws.length > 1 && `We made ${counted(draws.length, "independent draw")}.`,
    !optimality && result.method !== "max-det" && `The random seed was ${result.seed}.`,
  ];
  return `${sentences.filter(Boolean).join(" ")}\n\n${citation}\n`;
}
