import type * as PlotLibrary from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer } from "../engine/use-answer.js";
import { Message } from "./messages.js";
import { useSize } from "./use-size.js";

export type Plot = typeof PlotLibrary;

interface ChartProps {
  /** What the figure shows, for screen readers. */
  label: string;
  /** Colours may be tokens such as `var(--pick)`. The width is filled in. */
  options: (plot: Plot, width: number) => PlotLibrary.PlotOptions;
  /** The figure is drawn again when one of these changes. */
  inputs: unknown[];
}

/** An Observable Plot figure as wide as its box. The library loads with the first one. */
export function Chart({ label, options, inputs }: ChartProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const { value: plot, error } = useAnswer(() => import("@observablehq/plot"), []);
  useLayoutEffect(() => {
    if (!plot || width === 0) return;
    const figure = plot.plot({ width, ...options(plot, width) });
    figure.setAttribute("aria-hidden", "true");
    box.current?.replaceChildren(figure);
  }, [plot, width, ...inputs]);
  if (error)
    return <Message kind="error">The charts could not be fetched. Reload the page.</Message>;
  return <div class="chart" ref={box} role="img" aria-label={label} />;
}
