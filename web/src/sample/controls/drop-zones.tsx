import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openFile, openSettings, openTable } from "../../state/opening.js";
import { task } from "../state.js";

const zones: Record<string, { words: string; open: (file: File) => unknown }> = {
  tree: { words: "Drop a tree", open: openFile },
  table: { words: "Drop a metadata table", open: openTable },
  settings: { words: "Drop saved settings", open: openSettings },
};

/** Shown while a file is dragged over the page. A drop outside the zones is a tree. */
export function DropZones(): VNode | null {
  const [over, setOver] = useState<string>();
  useEffect(() => {
    const zoneOf = ({ target }: DragEvent): string =>
      (target as HTMLElement).dataset?.zone ?? "tree";
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event);
      };
      document.addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragover", (event) => setOver(zoneOf(event)));
    on("dragleave", (event) => event.relatedTarget ?? setOver(undefined));
    on("drop", (event) => {
      setOver(undefined);
      const [file, another] = event.dataTransfer?.files ?? [];
      if (another) task.error.value = "Drop one file at a time: first the tree, then its table.";
      else if (file) zones[zoneOf(event)]?.open(file);
    });
    return (): void => listening.abort();
  }, []);
  if (!over) return null;
  return (
    <div class="drop-zones">
      {Object.entries(zones).map(([name, { words }]) => (
        <div key={name} data-zone={name} class={name === over ? "over" : undefined}>
          {words}
        </div>
      ))}
    </div>
  );
}
