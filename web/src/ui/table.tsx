import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "./buttons.js";
import { formatCount } from "./format.js";

export interface Column<Row> {
  title: string;
  /** What the column sorts by. */
  value: (row: Row) => string | number;
  /** Default: the value. */
  show?: (row: Row) => ComponentChildren;
  /** Text is set to the left and sorts upwards; numbers to the right, and downwards. */
  isText?: boolean;
}

const pageSize = 100;

/** Sorts by any column, and shows its rows a page at a time. */
export function Table<Row>(props: { label: string; rows: Row[]; columns: Column<Row>[] }): VNode {
  const { label, rows, columns } = props;
  const [order, setOrder] = useState<{ place: number; sign: number }>();
  const [shown, setShown] = useState(pageSize);
  const sorted = useMemo(() => {
    const value = order && columns[order.place]?.value;
    if (!value) return rows;
    return rows.toSorted(
      (a, b) => order.sign * (Number(value(a) > value(b)) - Number(value(a) < value(b))),
    );
  }, [rows, order]);
  const sortBy = (place: number): void =>
    setOrder({
      place,
      sign: order?.place === place ? -order.sign : columns[place]?.isText ? 1 : -1,
    });
  const classOf = (column: Column<Row>): string => (column.isText ? "text" : "number");
  return (
    <>
      <table class="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column, place) => (
              <th
                key={column.title}
                class={classOf(column)}
                aria-sort={
                  order?.place === place ? (order.sign > 0 ? "ascending" : "descending") : undefined
                }
              >
                <button type="button" class="bare" onClick={(): void => sortBy(place)}>
                  {column.title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, shown).map((row) => (
            <tr key={row}>
              {columns.map((column) => (
                <td key={column.title} class={classOf(column)}>
                  {(column.show ?? column.value)(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <Button kind="quiet" onClick={(): void => setShown(shown + 2 * pageSize)}>
          Show more ({formatCount(rows.length - shown)} left)
        </Button>
      )}
    </>
  );
}
