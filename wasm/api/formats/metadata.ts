/** Values that belong to tips, from a table or from the tree file's own annotations. */
export interface Metadata {
  columns: string[];
  /** Cells as text, one array a row, in the order of `columns`. */
  rows: string[][];
  /** For each tip its row, or -1. */
  rowOfTip: Int32Array;
  notices: string[];
}
