import type { VNode } from "preact";
import type { ShownPlace } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import { describePlace, describeShown } from "../../picture/tree-picture.js";
import { narrowTo } from "../../state/clade.js";
import { engine } from "../../state/engines.js";
import type { LoadedTree } from "../../state/trees.js";
import { change, nameClade, run, settings } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { analyst, useAnalysis } from "../analysis.js";
import { columns as tipColumns } from "../columns.js";
import { changeChoice, type Side } from "../controls/choice-controls.js";
import { chainMarks } from "../tab-state.js";
import { hasChances, lawOf, useAboutSet } from "./questions.js";
import { labels, lengths, rearrange, root, selected, shownSet, zoomTo } from "./view.js";

interface Props {
  loaded: LoadedTree;
  place: ShownPlace;
}

const isTip = ({ node, end, outside }: ShownPlace): boolean => end === node + 1 && !outside;

/** How the place stands to the set that the picture marks. */
function useStanding({ loaded, place }: Props): string {
  const { firstTip, tips, outside = false } = place;
  const isInside = (tip: number): boolean => (tip >= firstTip && tip < firstTip + tips) !== outside;
  const count = shownSet.value?.filter(isInside).length ?? 0;
  const isAway = isTip(place) && count === 0;
  const { value, pending } = useAboutSet(
    (set) =>
      isAway
        ? engine.call("nearestPick", loaded.tree, set, firstTip, {
            lengths: lengths.value,
            ...labels.value,
          })
        : undefined,
    [place, isAway, lengths.value, labels.value],
  );
  const [state, member] = chainMarks.value
    ? ["in the chain’s set", "of the chain’s set"]
    : ["picked", "pick"];
  if (!isTip(place)) return `${formatCount(count)} ${state}`;
  if (!isAway) return state;
  const away = pending && !chainMarks.value ? undefined : value;
  return away
    ? `${formatNumber(away.distance)} from the nearest ${member}, ${away.name}`
    : `not ${state}`;
}

/** Rounding must not make a likely tip seem certain. */
function formatChance(chance: number): string {
  return chance >= 0.995 && chance < 1 - 1e-9 ? "over 99%" : formatPercent(chance);
}

/** A tip's chance of being in a draw, or the number of picks that a clade can expect. */
function Chance({ loaded, place }: Props): VNode | null {
  const law = run.value && hasChances(run.value) ? lawOf(run.value) : undefined;
  const { value, error, pending } = useAnalysis(
    analyst,
    () => law && analyst.call("chanceOf", loaded.tree, law.request, place),
    [place, ...(law?.inputs ?? [0, 0, 0])],
  );
  if (!law) return null;
  const figure = value && (isTip(place) ? formatChance : formatNumber)(value.expected);
  const source = value?.draws ? `, estimated from ${formatCount(value.draws)} draws` : "";
  return (
    <div aria-busy={pending}>
      <dt>{isTip(place) ? "Chance of being picked" : "Picks to expect"}</dt>
      <dd>{error ?? (value ? figure + source : "…")}</dd>
    </div>
  );
}

function Actions({ place }: Props): VNode {
  const { node } = place;
  const toggled = (clades: (string | number)[] = []): (string | number)[] => {
    nameClade(node, describePlace(place));
    return clades.includes(node) ? clades.filter((other) => other !== node) : [...clades, node];
  };
  const button = (words: string, act: () => unknown): VNode => (
    <Button kind="quiet" onClick={act}>
      {words}
    </Button>
  );
  const sideButton = (side: Side, words: string, undo: string): VNode => {
    const clades = settings.value[side]?.clades;
    return button(clades?.includes(node) ? undo : words, () =>
      changeChoice(side, { clades: toggled(clades) }),
    );
  };
  const { groupClades } = settings.value;
  const makeGroup = (): void =>
    change({
      ...(!groupClades && { groupBy: undefined, quotas: undefined }),
      groupClades: toggled(groupClades),
    });
  // Settings name the clades of the file, which the tips outside one are not.
  const isInFile = !place.outside;
  const isClade = isInFile && !isTip(place);
  return (
    <div class="selection-actions">
      {button("Zoom", () => zoomTo(place))}
      {isInFile && sideButton("keep", "Keep", "Stop keeping")}
      {isInFile && sideButton("exclude", "Exclude", "Stop excluding")}
      {isClade && !groupClades?.includes(node) && button("Make a group", makeGroup)}
      {isClade && node > 0 && button("Use only this clade", () => narrowTo(place))}
      {node > 0 &&
        root.value !== node &&
        button("Show as outgroup", () => rearrange({ root: node }))}
      {root.value === node && button("Restore the root", () => rearrange({ root: undefined }))}
    </div>
  );
}

function close(): void {
  selected.value = undefined;
}

/** The tip or clade that was clicked or found, and what can be done with it. */
export function Selection(props: Props): VNode {
  const { loaded, place } = props;
  const standing = useStanding(props);
  const { table, columns = [] } = tipColumns.value ?? {};
  const row = useAnswer(
    () =>
      table && isTip(place) ? engine.call("rowsOf", table, [place.firstTip], columns) : undefined,
    [table, place],
  );
  const cells = (!row.pending && row.value?.[0]) || [];
  const label = cells[columns.indexOf(labels.value?.column ?? "")];
  return (
    <section class="selection" aria-label="Selection" aria-busy={row.pending}>
      <p>
        <strong>{label || describeShown(place, loaded)}</strong>{" "}
        <span class="muted">{standing}</span>
      </p>
      <Button kind="quiet" icon="close" label="Clear the selection" onClick={close} />
      <dl tabIndex={0}>
        <Chance {...props} />
        {label && (
          <div>
            <dt>Tip</dt>
            <dd>{place.name}</dd>
          </div>
        )}
        {cells.map(
          (cell, at) =>
            cell && (
              <div key={columns[at]}>
                <dt>{columns[at]}</dt>
                <dd>{cell}</dd>
              </div>
            ),
        )}
      </dl>
      {place.outside && (
        <p class="hint">These tips are a clade only under the root that is shown.</p>
      )}
      <Actions {...props} />
    </section>
  );
}
