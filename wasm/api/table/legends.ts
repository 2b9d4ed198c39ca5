// Sorting tips into a few classes, so that a picture can colour them.
import type { ColumnSource } from "../formats/metadata.js";
import { type Tree, withTree } from "../tree.js";
import { withColumns } from "./handles.js";

export interface Legend {
  /** For each tip its class; 254 for a rarer category or too vague a date, 255 for missing. */
  classes: Uint8Array;
  /** Ready to print, and true of every tip of the class. */
  labels: string[];
  /** How many tips each class has. None is empty. */
  sizes: Int32Array;
  /** Whether the classes are numbers or dates, ascending. Categories have the commonest first. */
  ordered: boolean;
  /** How many rarer categories got no class. */
  others: number;
  otherTips: number;
  missingTips: number;
}

/** Up to `most` values, or `ranges` ranges where the column holds more numbers or dates. */
export function legendOfColumn(
  source: ColumnSource,
  column: string,
  most: number,
  ranges = most,
): Legend {
  return withColumns(source, (core, columns) => core.columnLegend(columns, column, most, ranges));
}

/** At most `most` classes of about equal size. */
export function legendOfNumbers(tree: Tree, values: Float64Array, most: number): Legend {
  return withTree(tree, (core) => core.numberLegend(values, most));
}
