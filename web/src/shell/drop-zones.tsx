import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openFiles } from "../state/dropped.js";
import { openOwnList, openTable } from "../state/opening.js";
import { view } from "../state/route.js";

interface Zone {
  words: string;
  hint: string;
  open: (file: File) => unknown;
}

/** For the files whose content cannot tell what is meant. */
const zones: Record<string, Zone> = {
  tree: {
    words: "Make it the tree",
    hint: "also if it is a table of species",
    open: (file) => openFiles([file], { asTree: true }),
  },
  table: { words: "Use it as metadata", hint: "a row for each tip", open: openTable },
  list: { words: "Score it as a sample", hint: "tip names, one a line", open: openOwnList },
};

function open(files: File[], zone: Zone | undefined): void {
  const [file, another] = files;
  if (!file) return;
  // Only Sample shows every kind of file, and what went wrong with one.
  if (view.peek() !== "sample") location.hash = "#sample";
  void (zone && !another ? zone.open(file) : openFiles(files));
}

/** Takes the files that are dropped anywhere on the page, unless a view has taken them. */
export function DropZones(): VNode | null {
  const [over, setOver] = useState<string>();
  useEffect(() => {
    const zoneOf = ({ target }: DragEvent): string =>
      (target as Element).closest?.<HTMLElement>("[data-zone]")?.dataset.zone ?? "any";
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event);
      };
      document.addEventListener(type, listener, { signal: listening.signal });
    };
    // The other views have places of their own to drop on, which the zones would hide.
    on("dragover", (event) => view.peek() === "sample" && setOver(zoneOf(event)));
    on("dragleave", (event) => event.relatedTarget ?? setOver(undefined));
    on("drop", (event) => {
      setOver(undefined);
      open([...(event.dataTransfer?.files ?? [])], zones[zoneOf(event)]);
    });
    return (): void => listening.abort();
  }, []);
  if (!over) return null;
  const any = {
    words: "Drop any files",
    hint: "a tree, sequences, species, a table, a taxonomy, settings or saved work",
  };
  return (
    <div class="drop-zones">
      {Object.entries({ any, ...zones }).map(([name, { words, hint }]) => (
        <div key={name} data-zone={name} class={name === over ? "over" : undefined}>
          {words}
          <span class="hint">{hint}</span>
        </div>
      ))}
    </div>
  );
}
