import type { SampleResult } from "phylodpp";

/** The diversity that max-pd maximises depends on whether the kernel has a root. */
export function pdKindOf({ kernel }: Pick<SampleResult, "kernel">): "pd" | "rootedPd" {
  return kernel === "unrooted" ? "pd" : "rootedPd";
}
