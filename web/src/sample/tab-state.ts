// What the Compare, Curve and Chain tabs remember, and what they put into the picture.
import { signal } from "@preact/signals";
import type { Draw, Method } from "#api";
import type { ChainFrame } from "../engine/analyses.js";
import { lasting } from "../state/lasting.js";

export const rival = lasting<Method>("sample.rival", "uniform", { saved: true });
/** The other method's draw, while the Compare tab shows one. */
export const rivalDraw = signal<Draw | undefined>();

/** The Curve tab's target, in per cent. */
export const curveTarget = lasting("sample.curveTarget", 80, { saved: true });

/** The live chain's set and its latest proposal, while the Chain tab shows them. */
export const chainMarks = signal<ChainFrame | undefined>();
/** The frame that the gauges score. It changes less often, since a score may take long. */
export const scoredFrame = signal<ChainFrame | undefined>();
