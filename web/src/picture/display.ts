// How the user wants the tree shown. None of it changes tip numbers, settings or picks.
import type { Layout } from "./look.js";

/** What colours the tips: their chances, their nearest picks, or a column. */
export type ColorSource = "chance" | "nearest" | `column:${string}`;

/** Plain data, so that it can be saved. */
export interface Display {
  layout?: Layout;
  /** Colours the branches. */
  colorBy?: ColorSource;
  /** Strips of colour beside the tips. */
  tracks?: ColorSource[];
  /** The column that names the tips. */
  labels?: string;
  /** A number is the node of the outgroup. */
  root?: "midpoint" | number;
  order?: "small-first" | "large-first";
  /** Default: a time axis where the tree is dated, else a scale bar. `even` ignores the lengths. */
  scale?: "bar" | "even";
}

/** What still makes sense on another tree. */
export function carriedDisplay({ layout, order }: Display): Display {
  return { layout, order };
}
