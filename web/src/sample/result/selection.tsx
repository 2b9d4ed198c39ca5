import type { Place } from "phylodpp";
import type { VNode } from "preact";
import { useAnswer } from "../../engine/use-answer.js";
import { describePlace } from "../../picture/tree-picture.js";
import { engine } from "../../state/session.js";
import { Button } from "../../ui/buttons.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { reopen, reveal } from "../actions.js";
import { changeChoice, type Side } from "../controls/choice-controls.js";
import { change, draw, placeNames, run, selected, settings } from "../state.js";

/** What can be done with the tip or clade that was clicked or found. */
export function Selection({ place }: { place: Place }): VNode {
  const { node, firstTip, tips, name } = place;
  const isTip = place.end === node + 1;
  const picks =
    draw.value?.indices.filter((tip) => tip >= firstTip && tip < firstTip + tips).length ?? 0;
  const current = run.value;
  const drawn = draw.value;
  const nearest = useAnswer(
    () =>
      current && drawn && isTip && picks === 0
        ? engine.call("nearestPick", current.loaded.tree, drawn.indices, firstTip)
        : undefined,
    [drawn, node],
  );
  const away = nearest.pending ? undefined : nearest.value;
  const tipState = away
    ? `is ${formatNumber(away.distance)} from the nearest pick, ${away.name}`
    : "not picked";
  const toggled = (clades: (string | number)[] = []): (string | number)[] => {
    placeNames.set(node, describePlace(place));
    return clades.includes(node) ? clades.filter((other) => other !== node) : [...clades, node];
  };
  const sideButton = (side: Side, words: string, undo: string): VNode => {
    const clades = settings.value[side]?.clades;
    return (
      <Button kind="quiet" onClick={(): void => changeChoice(side, { clades: toggled(clades) })}>
        {clades?.includes(node) ? undo : words}
      </Button>
    );
  };
  const { groupClades } = settings.value;
  const close = (): void => {
    selected.value = undefined;
  };
  return (
    <section class="selection" aria-label="Selection">
      <p>
        <strong>{describePlace(place)}</strong>{" "}
        <span class="muted">
          {isTip ? (picks ? "picked" : tipState) : `${formatCount(picks)} picked`}
        </span>
      </p>
      <Button kind="quiet" icon="close" label="Clear the selection" onClick={close} />
      <div>
        <Button kind="quiet" onClick={(): void => reveal(place)}>
          Zoom
        </Button>
        {sideButton("keep", "Keep", "Stop keeping")}
        {sideButton("exclude", "Exclude", "Stop excluding")}
        {!isTip && !groupClades?.includes(node) && (
          <Button
            kind="quiet"
            onClick={(): void =>
              change({
                ...(!groupClades && { groupBy: undefined, quotas: undefined }),
                groupClades: toggled(groupClades),
              })
            }
          >
            Make a group
          </Button>
        )}
        {!isTip && name && node > 0 && (
          <Button kind="quiet" onClick={(): Promise<boolean> => reopen({ clade: name })}>
            Use only this clade
          </Button>
        )}
      </div>
    </section>
  );
}
