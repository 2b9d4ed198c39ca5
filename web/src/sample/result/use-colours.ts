// The colours that the user has chosen for the branches and the tracks.

import { useMemo } from "preact/hooks";
import type { Classes } from "../../engine/colouring.js";
import { useAnswer } from "../../engine/use-answer.js";
import { type Look, trackLetter } from "../../picture/look.js";
import { engine } from "../../state/engines.js";
import { loaded, run } from "../../state/workspace.js";
import { type Analysis, analyst, useAnalysis } from "../analysis.js";
import { columns as tipColumns } from "../columns.js";
import { hasChances, lawOf, useAboutSet } from "./questions.js";
import { colouringsOf, mostCategories, mostRanges } from "./shading.js";
import { colorBy, columnOf, isAvailable, labels, lengths, tracks } from "./view.js";

type Colours = Pick<Look, "shading" | "tracks" | "legend">;

function useChances(isWanted: boolean): Analysis<Classes> {
  const current = isWanted ? run.value : undefined;
  const law = current && hasChances(current) ? lawOf(current) : undefined;
  const analysis = useAnalysis(
    analyst,
    (onProgress) =>
      current &&
      law &&
      analyst.call("chanceClasses", current.loaded.tree, law.request, mostRanges, onProgress),
    law?.inputs ?? [0, 0, 0],
  );
  const error = "These tips were not drawn at random, so there are no chances to show.";
  return current && !law ? { pending: false, error } : analysis;
}

export function useColours(): { colours: Colours; status: Analysis<unknown> } {
  const branches = colorBy.value;
  const sources = [...new Set([branches, ...tracks.value])].filter(isAvailable);
  const columns = sources.flatMap((source) => columnOf(source) ?? []);
  const { tree, summary } = loaded.value ?? {};
  const table = tipColumns.value?.table;
  const hasNearest = sources.includes("nearest");

  const chance = useChances(sources.includes("chance"));
  const nearest = useAboutSet(
    (set) =>
      tree && hasNearest
        ? engine.call("nearestClasses", tree, set, mostCategories, {
            lengths: lengths.value,
            ...labels.value,
          })
        : undefined,
    [tree, hasNearest, lengths.value, labels.value],
  );
  const ofColumns = useAnswer(
    () =>
      table &&
      Promise.all(
        columns.map((column) =>
          engine.call("columnClasses", table, column, mostCategories, mostRanges),
        ),
      ),
    [table, JSON.stringify(columns)],
  );

  const colours = useMemo((): Colours => {
    const found = sources.flatMap((source) => {
      const classes =
        source === "chance"
          ? chance.value
          : source === "nearest"
            ? nearest.value
            : ofColumns.value?.find(({ title }) => title === columnOf(source));
      // An answer stays in view until the next one comes, unless it is about another tree.
      return classes && classes.classes.length === summary?.tips ? { source, classes } : [];
    });
    const lettered = found.map(({ classes }, place) =>
      found.length > 1
        ? { ...classes, title: `${trackLetter(place)} · ${classes.title}` }
        : classes,
    );
    const all = colouringsOf(lettered);
    const isShaded = found[0]?.source === branches;
    return {
      shading: isShaded ? all[0]?.shading : undefined,
      tracks: isShaded && all.length === 1 ? undefined : all.map(({ shading }) => shading),
      legend: all.flatMap(({ legend }) => legend),
    };
  }, [JSON.stringify(sources), branches, summary, chance.value, nearest.value, ofColumns.value]);

  const waited = [chance, ofColumns, ...(nearest.value ? [] : [nearest])];
  const status =
    [...waited, nearest].find(({ error }) => error) ?? waited.find(({ pending }) => pending);
  return { colours, status: status ?? chance };
}
