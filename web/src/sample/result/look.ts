// What the Sample view's picture shows.
import { asTakenBy, hasQuotas, type TipClasses } from "phylodpp";
import { useMemo } from "preact/hooks";
import type { LegendEntry, Look, Mark } from "../../picture/look.js";
import { loaded, metadata } from "../../state/session.js";
import { formatPercent } from "../../ui/format.js";
import { type Analysis, analyst, useAnalysis } from "../analysis.js";
import { problemOf, requestWith } from "../requests.js";
import {
  chainMarks,
  colorBy,
  draw,
  layout,
  rival,
  rivalDraw,
  run,
  selected,
  settings,
} from "../state.js";
import { methodWords } from "../words.js";
import { mostCategories, mostClasses, shadingOf } from "./shading.js";

type NamedMark = Mark & LegendEntry;

function useClasses(): Analysis<TipClasses> {
  const choice = colorBy.value;
  const table = metadata.value?.table;
  const current = choice === "probability" ? run.value : undefined;
  return useAnalysis(
    analyst,
    (onProgress) => {
      if (current) {
        return analyst.call(
          "chanceClasses",
          current.loaded.tree,
          asTakenBy(requestWith(current, "exact"), "exact").request,
          mostClasses,
          onProgress,
        );
      }
      if (!table || !choice.startsWith("column:")) return undefined;
      return analyst.call(
        "classesOfColumn",
        table,
        choice.slice("column:".length),
        mostCategories,
        mostClasses,
      );
    },
    [choice, table, ...(current ? problemOf(current) : [0, 0, 0])],
  );
}

/** The tips that are kept and excluded as the settings now stand, sampled or not. */
function useChoices(): NamedMark[] | undefined {
  const tree = loaded.value?.tree;
  const table = metadata.value?.table;
  const { keep, exclude } = settings.value;
  const isEmpty = !tree || !(keep || exclude);
  // A pattern may run for ever, so this is work for the analyst too.
  const { value } = useAnalysis(
    analyst,
    () =>
      isEmpty ? undefined : analyst.call("chosenTips", tree, { keep, exclude, metadata: table }),
    [tree, table, keep, exclude],
  );
  return useMemo(
    () =>
      value && [
        {
          tips: value.excluded,
          label: "excluded",
          color: "var(--muted)",
          glyph: "cross",
          bare: true,
        },
        { tips: value.kept, label: "kept", color: "var(--ink)", glyph: "ring", bare: true },
      ],
    [value],
  );
}

function resultMarks(isShaded: boolean): NamedMark[] {
  const color = isShaded ? "var(--ink)" : "var(--pick)";
  const chain = chainMarks.value;
  if (chain) {
    const one = (tip: number): number[] => (tip < 0 ? [] : [tip]);
    return [
      { tips: chain.members, label: "the chain’s set", color },
      {
        tips: one(chain.out),
        label: "to leave",
        color: "var(--other)",
        glyph: "cross",
        bare: true,
      },
      { tips: one(chain.in), label: "to join", color: "var(--other)", glyph: "ring", bare: true },
    ];
  }
  if (!draw.value || !run.value) return [];
  const picks = { tips: draw.value.indices, label: "picked", color };
  if (!rivalDraw.value) return [picks];
  return [
    {
      tips: rivalDraw.value.indices,
      label: methodWords[rival.value].title,
      color: "var(--other)",
      glyph: "square",
    },
    { ...picks, label: run.value.ownList ?? methodWords[run.value.result.method].title },
  ];
}

export function useLook(): { look: Look; colouring: Analysis<unknown> } {
  const colouring = useClasses();
  const classes = colouring.value;
  const choices = useChoices();
  const parts = useMemo((): Look => {
    const title = colorBy.value.replace(/^column:/, "");
    const isLimited = hasQuotas(run.value?.settings ?? {});
    const colours =
      classes &&
      (colorBy.value === "probability"
        ? shadingOf(isLimited ? "Chance without quotas" : "Chance", classes, formatPercent)
        : shadingOf(title, classes));
    const marks = [
      ...(choices?.filter(({ tips }) => tips.length > 0) ?? []),
      ...resultMarks(classes !== undefined),
    ];
    const legend = marks.map(({ label, color, glyph }) => ({ label, color, glyph }));
    return { marks, shading: colours?.shading, legend: [...legend, ...(colours?.legend ?? [])] };
  }, [classes, choices, draw.value, rivalDraw.value, chainMarks.value]);
  return { look: { ...parts, layout: layout.value, highlight: selected.value }, colouring };
}
