// The plots and trees of the findings, each with a button that saves it as SVG.
import type { ComponentProps, VNode } from "preact";
import { type Drawing, svgElement } from "../picture/drawing.js";
import { figureOf, figureSvg, printColors } from "../picture/figure.js";
import { drawLegend, footerHeight } from "../picture/footer.js";
import type { LegendEntry, Look } from "../picture/look.js";
import { TreePicture } from "../picture/tree-picture.js";
import type { LoadedTree } from "../state/trees.js";
import { Button } from "../ui/buttons.js";
import { download } from "../ui/download.js";
import { Chart } from "../ui/plot.js";
import { engine, task } from "./work.js";

type ChartProps = ComponentProps<typeof Chart>;

interface Saved {
  /** The file's name, without its ending. */
  file: string;
  legend?: LegendEntry[];
}

const savedWidth = 600;
const savedFont = 12;

/** A plot as high as suits its width. */
export const plotHeight = (width: number): number => Math.min(520, Math.max(280, 0.88 * width));

/** Drawn afresh, so that the file is the same on every screen and in either theme. */
async function chartSvg(options: ChartProps["options"], legend: LegendEntry[]): Promise<string> {
  const plot = await import("@observablehq/plot");
  const chart = plot.plot({ width: savedWidth, ...options(plot, savedWidth) });
  const resolve = printColors();
  chart.querySelector("style")?.remove();
  chart.querySelector("[aria-label=tip]")?.remove();
  chart.removeAttribute("font-family");
  chart.setAttribute("font-size", String(savedFont));
  chart.setAttribute("overflow", "visible");
  for (const element of [chart, ...chart.querySelectorAll("*")]) {
    for (const paint of ["fill", "stroke"]) {
      const color = element.getAttribute(paint)?.replace("currentColor", "var(--ink)");
      if (color) element.setAttribute(paint, resolve(color));
    }
  }
  const width = savedWidth + savedFont;
  const height = Number(chart.getAttribute("height")) + footerHeight(legend, width, savedFont);
  const sheet: Drawing = { width, height, shapes: [], labels: [] };
  drawLegend(sheet, legend, savedFont);
  const svg = svgElement(sheet, resolve);
  svg.append(chart);
  return new XMLSerializer().serializeToString(svg);
}

function SaveButton({ file, make }: { file: string; make: () => Promise<string> }): VNode {
  const save = async (): Promise<void> => {
    try {
      download(`${file}.svg`, await make());
    } catch (error) {
      task.fail(error);
    }
  };
  return (
    <div class="save-figure">
      <Button kind="quiet" icon="download" label={`Save ${file}.svg`} onClick={save}>
        SVG
      </Button>
    </div>
  );
}

export function SavedChart({ file, legend = [], ...chart }: ChartProps & Saved): VNode {
  return (
    <>
      <Chart {...chart} />
      <SaveButton file={file} make={(): Promise<string> => chartSvg(chart.options, legend)} />
    </>
  );
}

export function SavedTree(
  props: Saved &
    Pick<ComponentProps<typeof TreePicture>, "label" | "onSelect"> & {
      loaded: LoadedTree;
      look: Look;
    },
): VNode {
  const { file, legend, look, ...picture } = props;
  const make = async (): Promise<string> =>
    figureSvg(await figureOf(engine, props.loaded, { ...look, legend }));
  return (
    <>
      <TreePicture
        {...picture}
        {...look}
        engine={engine}
        height="clamp(24rem, 28vw, 30rem)"
        zoomable
      />
      <SaveButton file={file} make={make} />
    </>
  );
}
