import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Match, SearchResult } from "../../engine/picture.js";
import { useAnswer } from "../../engine/use-answer.js";
import { describePlace } from "../../picture/tree-picture.js";
import { engine } from "../../state/engines.js";
import type { LoadedTree } from "../../state/trees.js";
import { counted, formatCount } from "../../ui/format.js";
import { columns as tipColumns } from "../columns.js";
import { labels, matches, reveal } from "./view.js";

const pageSize = 50;

/** Finds tips and clades by name or by any cell, and marks the tips in the picture. */
export function Search({ loaded }: { loaded: LoadedTree }): VNode {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [most, setMost] = useState(pageSize);
  const [active, setActive] = useState(0);
  const [isOpen, setOpen] = useState(false);
  // Enter may come before the answer to the last letter.
  const [isEntered, setEntered] = useState(false);
  const query = typed.trim();
  const table = tipColumns.value?.table;
  const answer = useAnswer(
    (): Promise<SearchResult> | undefined =>
      query
        ? engine.call("search", loaded.tree, query, most, {
            metadata: table,
            column: labels.value?.column,
          })
        : undefined,
    [loaded, table, labels.value, query, most],
  );
  const { total = 0, best = [] } = answer.value ?? {};
  const isShown = isOpen && query !== "";

  const choose = (match?: Match): void => {
    if (match) reveal(match.place);
    setOpen(!match);
  };
  const type = (text: string): void => {
    setTyped(text);
    setMost(pageSize);
    setActive(0);
    setOpen(true);
  };
  const showMore = (): void => setMost(Math.max(most, 2 * best.length));

  useEffect(() => {
    matches.value = answer.value && { query: answer.value.query, tips: answer.value.tips };
    return (): void => {
      matches.value = undefined;
    };
  }, [answer.value]);
  useEffect(() => {
    if (!isEntered || answer.pending) return;
    setEntered(false);
    choose(best[active]);
  });
  useEffect(() => {
    if (isShown) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active, isShown]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") setEntered(true);
    if (event.key === "Escape" && !isShown) setTyped("");
    if (event.key === "Escape") setOpen(false);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (!step) return;
    event.preventDefault();
    setOpen(true);
    setActive(Math.max(0, Math.min(best.length - 1, active + step)));
    if (active + step >= best.length - 1 && best.length < total) showMore();
  };
  return (
    <div class="search" aria-busy={answer.pending || isEntered}>
      <input
        type="text"
        role="combobox"
        aria-label="Find a tip or clade"
        placeholder={table ? "Find a name or value" : "Find a tip or clade"}
        autocomplete="off"
        spellcheck={false}
        aria-expanded={isShown}
        aria-controls={id}
        aria-activedescendant={isShown && best[active] ? `${id}-${active}` : undefined}
        value={typed}
        onInput={(event): void => type(event.currentTarget.value)}
        onClick={(): void => setOpen(true)}
        onKeyDown={onKeyDown}
        onBlur={(): void => setOpen(false)}
      />
      {/* The box keeps the focus, so that the list is still there when a tap ends. */}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: see above */}
      <div
        class="search-results"
        hidden={!isShown}
        onMouseDown={(event): void => event.preventDefault()}
      >
        <div id={id} role="listbox" aria-label="Matches" tabIndex={-1}>
          {best.map((match, at) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the box
            <div
              key={match.place.node}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active}
              onClick={(): void => {
                setActive(at);
                choose(match);
              }}
            >
              {match.label ?? describePlace(match.place)}
              {match.detail && <span class="hint">{match.detail}</span>}
            </div>
          ))}
        </div>
        <p class="hint">
          {answer.error ?? counted(total, "match", "matches")}
          {best.length < total && (
            <button type="button" class="bare" tabIndex={-1} onClick={showMore}>
              Show more ({formatCount(total - best.length)} left)
            </button>
          )}
        </p>
      </div>
    </div>
  );
}
