import type { PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import type { Draw } from "#api";
import { Chart } from "../ui/plot.js";
import { meanOf, type Trial } from "./contenders.js";

/** A method's mean, and where nine of its draws in ten fall. */
export interface Bar {
  title: string;
  color: string;
  mean: number;
  low: number;
  high: number;
}

export function barsOf(trials: Trial[], measure: (draw: Draw) => number): Bar[] {
  return trials.map(({ title, color, draws }) => {
    const values = draws.map(measure).sort((one, other) => one - other);
    const tail = Math.floor(values.length / 20);
    const [low = 0, high = 0] = [values[tail], values.at(-1 - tail)];
    return { title, color, mean: meanOf(values), low, high };
  });
}

export function RangeBars(props: { label: string; bars: Bar[]; digits?: number }): VNode {
  const { label, bars, digits = 1 } = props;
  const most = Math.max(1, ...bars.flatMap(({ mean, high }) => [mean, high]));
  const words = ({ mean }: Bar): string => mean.toFixed(digits);
  return (
    <Chart
      label={`${label}: ${bars.map((bar) => `${bar.title} ${words(bar)}`).join(", ")}`}
      inputs={[JSON.stringify(bars)]}
      options={(plot): PlotOptions => ({
        height: 28 * (bars.length + 1),
        marginTop: 0,
        marginLeft: 52,
        marginRight: 16,
        marginBottom: 28,
        x: { domain: [0, most], ticks: Math.min(3, most), tickFormat: "d", label: null },
        y: { domain: bars.map(({ title }) => title), axis: null, padding: 0.25 },
        marks: [
          plot.barX(bars, { x: "mean", y: "title", fill: "color" }),
          plot.ruleY(bars, { x1: "low", x2: "high", y: "title", strokeWidth: 2, marker: "tick" }),
          plot.text(bars, {
            x: 0,
            y: "title",
            text: words,
            textAnchor: "end",
            dx: -8,
            fontWeight: 600,
          }),
        ],
      })}
    />
  );
}
