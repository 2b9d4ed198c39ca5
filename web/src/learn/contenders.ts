// The ways of picking that the opening and closing steps set against each other.
import type { Draw, SampleSettings } from "#api";
import type { Engine } from "../engine/client.js";
import type { LoadedTree } from "../state/trees.js";

export interface Contender {
  title: string;
  color: string;
  settings: SampleSettings;
  /** Whether it has one answer instead of draws. */
  isOptimum?: boolean;
}

// Under the `lengths` kernel, diversity is measured from the root, as the figures show it.
const optimum = (title: string, color: string, method: SampleSettings["method"]): Contender => ({
  title,
  color,
  settings: { method, kernel: "lengths" },
  isOptimum: true,
});

export const contenders = {
  uniform: { title: "Uniform", color: "var(--branch)", settings: { method: "uniform" } },
  paper: {
    title: "The paper’s k-DPP",
    color: "var(--pick)",
    settings: { method: "exact", kernel: "ancestors" },
  },
  lengths: {
    title: "k-DPP on lengths",
    color: "var(--series-4)",
    settings: { method: "exact", kernel: "lengths" },
  },
  spread: { title: "Spread", color: "var(--other)", settings: { method: "spread" } },
  maxPd: optimum("Most diverse", "var(--series-3)", "max-pd"),
  balanced: optimum("Balanced", "var(--series-7)", "balanced"),
  medoids: optimum("Most representative", "var(--series-6)", "medoids"),
} satisfies Record<string, Contender>;

export interface Trial extends Contender {
  draws: Draw[];
}

export interface Trials {
  tree: LoadedTree;
  k: number;
  seed: number;
  draws: number;
}

export function tryEach(
  engine: Engine,
  entrants: Contender[],
  { tree, k, seed, draws }: Trials,
): Promise<Trial[]> {
  const attempt = async (entrant: Contender): Promise<Trial> => {
    const request = { ...entrant.settings, k, ...(!entrant.isOptimum && { seed, draws }) };
    return { ...entrant, draws: (await engine.call("sample", tree.tree, request)).draws };
  };
  return Promise.all(entrants.map(attempt));
}

export const diversityOf = ({ rootedPd }: Draw): number => rootedPd;
export const distanceOf = ({ meanDistance }: Draw): number => meanDistance;

export function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
