// The part of the tree that is in view. Each tip fills one row.
import type { Rows } from "#api";

export type { Rows };

const fewestRows = 12;

function clamped(top: number, count: number, tips: number): Rows {
  const start = Math.max(0, Math.min(top, tips - count));
  return { top: start, bottom: Math.min(start + count, tips) };
}

/** Magnifies by `factor`, and moves the row at share `from` of the view to share `to`. */
export function moved(rows: Rows, tips: number, factor: number, from = 0.5, to = from): Rows {
  const before = rows.bottom - rows.top;
  const count = Math.min(tips, Math.max(fewestRows, before / factor));
  return clamped(rows.top + from * before - to * count, count, tips);
}

export function rowsAround({ top, bottom }: Rows, tips: number): Rows {
  const count = Math.min(tips, Math.max(2 * fewestRows, (bottom - top) * 1.04));
  return clamped((top + bottom - count) / 2, count, tips);
}
