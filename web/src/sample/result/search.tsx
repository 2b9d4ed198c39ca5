import type { Place } from "phylodpp";
import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.js";
import { describePlace } from "../../picture/tree-picture.js";
import { engine } from "../../state/session.js";
import type { LoadedTree } from "../../state/trees.js";
import { counted } from "../../ui/format.js";
import { reveal } from "../actions.js";

export function Search({ loaded }: { loaded: LoadedTree }): VNode {
  const id = useId();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const [isOpen, setOpen] = useState(false);
  const ask = (): Promise<{ total: number; best: Place[] }> =>
    engine.call("findPlaces", loaded.tree, query.trim());
  const { total = 0, best = [] } = useAnswer(ask, [loaded, query]).value ?? {};
  const isShown = isOpen && query.trim() !== "";
  const choose = (place?: Place): void => {
    if (place) reveal(place);
    setOpen(!place);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // Asks again, since the list may still be that of an earlier letter.
    if (event.key === "Enter")
      ask().then(
        (found) => choose(found.best[active]),
        () => {},
      );
    if (!step) return;
    event.preventDefault();
    setOpen(true);
    setActive(Math.max(0, Math.min(best.length - 1, active + step)));
  };
  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        aria-label="Find a tip or clade"
        placeholder="Find a tip or clade"
        aria-expanded={isShown}
        aria-controls={id}
        aria-activedescendant={isShown && best[active] ? `${id}-${active}` : undefined}
        value={query}
        onInput={(event): void => {
          setQuery(event.currentTarget.value);
          setActive(0);
          setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={(): void => setOpen(false)}
      />
      <div class="search-results" hidden={!isShown}>
        <div id={id} role="listbox" aria-label="Matches">
          {best.map((place, at) => (
            <div
              key={place.node}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active}
              onPointerDown={(): void => choose(place)}
            >
              {describePlace(place)}
            </div>
          ))}
        </div>
        <p class="hint">{counted(total, "match", "matches")}</p>
      </div>
    </div>
  );
}
