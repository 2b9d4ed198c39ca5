// Plain words for the engine's terms.
import type { KernelName, Method, SampleSettings } from "phylodpp";

export const methodWords: Record<Method, { title: string; about: string }> = {
  exact: {
    title: "Exact k-DPP draw",
    about: "A random set, the more likely the more diverse it is.",
  },
  chain: {
    title: "k-DPP by Markov chain",
    about: "The paper’s way to the same law, one swap at a time.",
  },
  proportional: {
    title: "Proportional to clade size",
    about: "A baseline: each clade gets its share of the picks.",
  },
  uniform: { title: "Uniform draw", about: "A baseline: every set is as likely as any other." },
  "max-det": {
    title: "Likeliest k-DPP set",
    about: "Searches for the largest determinant. It may miss the very best.",
  },
  "max-pd": {
    title: "Most diverse set",
    about: "Covers the greatest length of branches (max-PD).",
  },
  medoids: {
    title: "Most representative set",
    about: "Leaves the tips nearest to a pick, on average (k-medoids).",
  },
  cover: {
    title: "Fewest tips within a radius",
    about: "Finds its own k: every tip ends up within the radius of a pick.",
  },
};

export const kernelWords: Record<KernelName, string> = {
  auto: "Automatic",
  ancestors: "Shared ancestors (the paper’s)",
  normalized: "Shared ancestors, normalized",
  lengths: "Shared length from the root",
  unrooted: "Branch lengths, unrooted",
  commute: "Commute time (small trees)",
  diffusion: "Diffusion (small trees)",
};

/** Changes the method, and drops the settings that belong to other methods. */
export function withMethod(settings: SampleSettings, method: Method | undefined): SampleSettings {
  const { steps, strength, radius, binary, draws, ...shared } = settings;
  return {
    ...shared,
    method,
    ...(isRandom(method) && { draws }),
    ...(method === "chain" && { steps, strength }),
    ...(method === "medoids" && { radius, binary }),
    ...(method === "cover" && { radius }),
  };
}

export function isRandom(method: Method = "exact"): boolean {
  return ["exact", "chain", "proportional", "uniform"].includes(method);
}
