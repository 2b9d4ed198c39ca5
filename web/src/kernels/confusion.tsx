import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { SvmResult } from "#api";
import { SavedChart } from "./figures.js";

interface Cell {
  given: number;
  predicted: number;
  count: number;
}

/** With more classes than this, the cells are too small for their numbers. */
const mostNumbered = 12;

function cellsOf({ classes, given, predicted }: SvmResult): Cell[] {
  const cells = classes.map((_, row) =>
    classes.map((_, column) => ({ given: row, predicted: column, count: 0 })),
  );
  for (const [object, code] of given.entries()) {
    const cell = cells[code]?.[predicted[object] as number];
    if (cell) cell.count += 1;
  }
  return cells.flat();
}

/** How often each given class was predicted as each. */
export function Confusion({ result }: { result: SvmResult }): VNode {
  const { classes } = result;
  const axis = {
    tickFormat: (code: number): string => classes[code] as string,
    tickSize: 0,
    textOverflow: "ellipsis",
    lineWidth: 7,
  } as const;
  const position = { x: "predicted", y: "given" };
  const crowded = classes.length > 3;
  return (
    <SavedChart
      file="hits-and-misses"
      label="Counts of given against predicted classes"
      inputs={[result]}
      options={(plot, width): PlotOptions => {
        const cells = cellsOf(result);
        return {
          height: Math.max(Math.min(400, width), 140 + 14 * classes.length),
          marginLeft: 116,
          marginBottom: crowded ? 116 : 44,
          opacity: { type: "sqrt", range: [0.06, 0.6] },
          marks: [
            plot.axisX({ ...axis, label: "Predicted", tickRotate: crowded ? -90 : 0 }),
            plot.axisY({ ...axis, label: "Given" }),
            plot.cell(cells, {
              ...position,
              fill: ({ given, predicted }: Cell): string =>
                given === predicted ? "var(--good)" : "var(--pick)",
              fillOpacity: "count",
              r: 4,
            }),
            classes.length <= mostNumbered
              ? plot.text(cells, { ...position, text: "count" })
              : null,
          ],
        };
      }}
    />
  );
}
