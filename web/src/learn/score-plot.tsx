import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { Draw } from "#api";
import { formatNumber } from "../ui/format.js";
import { Chart } from "../ui/plot.js";
import { distanceOf, diversityOf, type Trial } from "./contenders.js";
import { Key } from "./parts.js";

const position = { x: diversityOf, y: distanceOf };

/** Every set as a point. Better sets lie higher, and farther right. */
export function ScorePlot({ trials, own }: { trials: Trial[]; own?: Draw }): VNode {
  return (
    <>
      <Chart
        label="The diversity and the distance to a pick, for each method’s sets"
        inputs={[trials, own]}
        options={(plot, width): PlotOptions => ({
          height: Math.min(380, Math.max(300, 0.5 * width)),
          marginLeft: 56,
          marginTop: 34,
          marginBottom: 46,
          inset: 18,
          grid: true,
          x: { label: "More diverse →", ticks: Math.max(4, width / 130), tickFormat: formatNumber },
          y: { label: "↑ Nearer to a pick", reverse: true, ticks: 5, tickFormat: formatNumber },
          marks: [
            trials.map(({ draws, color, isOptimum }, place) =>
              plot.dot(draws, {
                ...position,
                ...(isOptimum
                  ? // Two optima may be one set, so each ring has its own size.
                    { stroke: color, strokeWidth: 3.5, r: 3 + 4 * (trials.length - place) }
                  : { fill: color, fillOpacity: 0.55, r: 3 }),
              }),
            ),
            own &&
              plot.dot([own], { ...position, r: 8, fill: "var(--ink)", stroke: "var(--surface)" }),
            own &&
              plot.text([own], {
                ...position,
                text: () => "You",
                dy: 22,
                fontWeight: 700,
                fill: "var(--ink)",
                stroke: "var(--surface)",
                strokeWidth: 5,
              }),
          ],
        })}
      />
      <Key entries={trials} />
    </>
  );
}
