import type { SampleResult } from "./types.js";

/** The diversity that max-pd maximises depends on whether the kernel has a root. */
export function pdKindOf({ kernel }: Pick<SampleResult, "kernel">): "pd" | "rootedPd" {
  return kernel === "unrooted" ? "pd" : "rootedPd";
}
