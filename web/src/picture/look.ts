// What a picture of a tree shows, apart from the tree.
import type { Arrangement, Dating, Metadata, Rows, TipIndices } from "#api";
import type { Kept } from "../engine/client.js";

export type Layout = "rectangular" | "radial";
export type Glyph = "dot" | "ring" | "cross" | "slash" | "square" | "frame";

/** Colours may be tokens such as `var(--pick)`. Later marks are drawn over earlier ones. */
export interface Mark {
  tips: TipIndices;
  color: string;
  /** Default: a dot. */
  glyph?: Glyph;
  /** Marks the tips alone, without their paths from the root or their names. */
  bare?: boolean;
  /** Where these tips are named, their names are faint. */
  faint?: boolean;
}

/** A colour for every tip. */
export interface Shading {
  /** For each tip, a place in `colors`. Beyond them, no colour. */
  classes: Uint8Array;
  colors: string[];
  /** A branch gets the class that all its tips share or, if classes are ordered, their mean. */
  ordered: boolean;
  /** In a track, the colour of class 254: tips whose values have no class of their own. */
  other?: string;
}

export interface LegendEntry {
  label: string;
  /** Without one, the entry is a heading. */
  color?: string;
  glyph?: Glyph;
}

/** A tip whose cell is empty keeps its name. */
export interface Labels {
  metadata: Kept<Metadata>;
  column: string;
}

export interface Look {
  layout?: Layout;
  /** Default: the tree as it was read, in which branches without lengths count 1. */
  arrangement?: Arrangement;
  /** Gives a time axis in place of the scale bar. */
  dating?: Dating;
  labels?: Labels;
  marks?: Mark[];
  /** Colours the branches and the tips. */
  shading?: Shading;
  /** Strips beside the tips. Where there are several, they are lettered from the tree outwards. */
  tracks?: Shading[];
  legend?: LegendEntry[];
  /** These rows get a tinted background. */
  highlight?: Rows[];
}

export function trackLetter(place: number): string {
  return String.fromCharCode("A".charCodeAt(0) + place);
}

export function arrangementOf(look: Look): Arrangement {
  return look.arrangement ?? { lengths: "given" };
}
