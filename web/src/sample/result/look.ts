// What the Sample view's picture shows.

import { useMemo } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.js";
import type { LegendEntry, Look, Mark } from "../../picture/look.js";
import { engine } from "../../state/engines.js";
import { draw, loaded, metadata, requestOf, run, settings } from "../../state/workspace.js";
import { type Analysis, analyst, useAnalysis } from "../analysis.js";
import { columns as tipColumns } from "../columns.js";
import { chainMarks, rival, rivalDraw } from "../tab-state.js";
import { methodWords } from "../words.js";
import { useColours } from "./use-colours.js";
import { arrangement, labels, layout, matches, scale, selected } from "./view.js";

type NamedMark = Mark & LegendEntry;

/** The options that keep tips in or leave them out. */
const roleOptions = [
  "keep",
  "focal",
  "context",
  "exclude",
  "only",
  "where",
  "minDate",
  "maxDate",
  "cost",
] as const;

/** The tips that are kept, excluded and filtered out as the settings now stand, sampled or not. */
function useRoles(): NamedMark[] {
  const tree = loaded.value?.tree;
  const request = requestOf({ settings: settings.value, metadata: metadata.value });
  const isPlain = roleOptions.every((option) => request[option] === undefined);
  const { k, seed, draws, metadata: table, ...deciding } = request;
  // A pattern may run for ever, so this is work for the analyst.
  const { value } = useAnalysis(
    analyst,
    () =>
      !tree || isPlain
        ? undefined
        : analyst.call("markedRoles", tree, { ...deciding, metadata: table }),
    [tree, table, isPlain || JSON.stringify(deciding)],
  );
  return useMemo((): NamedMark[] => {
    if (!value) return [];
    const bare = true;
    return [
      {
        tips: value.filtered,
        label: "filtered out",
        color: "var(--muted)",
        glyph: "slash",
        faint: true,
        bare,
      },
      { tips: value.excluded, label: "excluded", color: "var(--muted)", glyph: "cross", bare },
      { tips: value.kept, label: "kept", color: "var(--ink)", glyph: "ring", bare },
    ];
  }, [value]);
}

function matchMarks(): NamedMark[] {
  if (!matches.value) return [];
  const { tips, query } = matches.value;
  return [
    { tips, label: `matches “${query}”`, color: "var(--accent)", glyph: "frame", bare: true },
  ];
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
  const { colours, status } = useColours();
  const roles = useRoles();
  const tree = loaded.value?.tree;
  const table = tipColumns.value?.table;
  const [place, arranged] = [selected.value, arrangement.value];
  const hasAxis = scale.value === "" || scale.value === "dates";
  const dating = useAnswer(
    () => (tree && hasAxis ? engine.call("timeAxis", tree, arranged, table) : undefined),
    [tree, table, arranged, hasAxis],
  );
  const highlight = useAnswer(
    () => tree && place && engine.call("shownRows", tree, place, arranged),
    [tree, place, arranged],
  );
  const parts = useMemo((): Look => {
    const marks = [
      ...[...roles, ...matchMarks()].filter(({ tips }) => tips.length > 0),
      ...resultMarks(colours.shading !== undefined),
    ];
    const legend = marks.map(({ label, color, glyph }) => ({ label, color, glyph })).reverse();
    return { ...colours, marks, legend: [...legend, ...(colours.legend ?? [])] };
  }, [colours, roles, matches.value, draw.value, rivalDraw.value, chainMarks.value]);
  const look: Look = {
    ...parts,
    layout: layout.value,
    arrangement: arranged,
    labels: labels.value,
    dating: dating.pending ? undefined : dating.value,
    highlight: place && highlight.value,
  };
  const pending = status.pending || dating.pending || highlight.pending;
  return { look, colouring: { ...status, pending } };
}
