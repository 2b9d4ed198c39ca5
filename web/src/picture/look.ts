// What a picture of a tree shows, apart from the tree.
import type { Place, TipIndices } from "phylodpp";

export type Layout = "rectangular" | "radial";
export type Glyph = "dot" | "ring" | "cross" | "square";

/** Colours may be tokens such as `var(--pick)`. Later marks are drawn over earlier ones. */
export interface Mark {
  tips: TipIndices;
  color: string;
  /** Default: a dot. */
  glyph?: Glyph;
  /** Marks the tips alone, without their paths from the root or their names. */
  bare?: boolean;
}

/** A colour for every tip. */
export interface Shading {
  /** For each tip, a place in `colors`. Beyond them, no colour. */
  classes: Uint8Array;
  colors: string[];
  /** Ordered classes are averaged up the tree. Others colour a branch whose tips agree. */
  ordered: boolean;
}

export interface LegendEntry {
  label: string;
  /** Without one, the entry is a heading. */
  color?: string;
  glyph?: Glyph;
}

export interface Look {
  layout?: Layout;
  marks?: Mark[];
  shading?: Shading;
  legend?: LegendEntry[];
  /** Its rows get a tinted background. */
  highlight?: Place;
}
