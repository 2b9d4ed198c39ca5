import type { VNode } from "preact";

interface MatrixProps {
  label: string;
  rows: string[];
  columns: string[];
  values: number[][];
  /** Default: the number itself. */
  format?: (value: number) => string;
  isOutlined?: (row: number, column: number) => boolean;
}

/** Keeps the text legible on the strongest tint. */
const strongestTint = 50;

/** A heat map that is also a table. Negative entries take the second colour. */
export function Matrix(props: MatrixProps): VNode {
  const { label, rows, columns, values, format = String, isOutlined } = props;
  const largest = Math.max(...values.flat().map(Math.abs));
  const tint = (value: number): string =>
    `color-mix(in srgb, var(--${value < 0 ? "other" : "pick"}) ${(strongestTint * Math.abs(value)) / largest}%, var(--page))`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide matrix is scrolled by keyboard
    <section class="matrix" aria-label={label} tabIndex={0}>
      <table
        style={{ "--columns": columns.length + 1 }}
        class={columns.some((name) => name.length > 3) ? "long-names" : undefined}
      >
        <thead>
          <tr>
            <td />
            {columns.map((name, column) => (
              <th key={column} scope="col" title={name}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {values.map((entries, row) => (
            <tr key={row}>
              <th scope="row" title={rows[row]}>
                <span>{rows[row]}</span>
              </th>
              {entries.map((value, column) => (
                <td
                  key={column}
                  class={isOutlined?.(row, column) ? "outlined" : undefined}
                  style={{ background: tint(value) }}
                >
                  <span>{format(value)}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
