import { type Metadata, type TipIndices, textColumn } from "#api";

/** With a column, tips are shown under its cells. */
export interface Naming {
  metadata?: Metadata;
  column?: string;
}

/** A tip whose cell is empty keeps its name. */
export function labelsOf(
  tips: TipIndices,
  names: string[],
  { metadata, column }: Naming,
): string[] {
  if (!metadata || column === undefined) return names;
  return textColumn(metadata, column, tips).map((cell, at) => cell || (names[at] as string));
}
