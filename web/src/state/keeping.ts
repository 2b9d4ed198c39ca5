// Undo, and the question before the page is closed. Nothing of the user's is stored in the browser,
// so closing or reloading loses whatever no link or zip holds.
import { task } from "./engines.js";
import { isLinkable } from "./link.js";
import { future, past, travel, type Workspace, workspace } from "./workspace.js";

export function undo(direction: "past" | "future" = "past"): void {
  // Work under way would land on the wrong inputs.
  if (task.activity.peek()) task.cancel();
  task.error.value = undefined;
  travel(direction);
}

/** Whether it holds files or choices that a link could not bring back. */
export function holdsOwnWork({ loaded, metadata, settings, files, waiting }: Workspace): boolean {
  if (Object.keys(files).length + waiting.length > 0) return true;
  return loaded !== undefined && !isLinkable({ loaded, metadata, settings });
}

const zipped = new WeakSet<Workspace>();

/** Call this once a zip holds the workspace with its inputs. */
export function markZipped(): void {
  // Files that are still waiting go into no zip.
  if (workspace.peek().waiting.length === 0) zipped.add(workspace.peek());
}

function wouldLoseWork(): boolean {
  const isAtRisk = (each: Workspace): boolean => holdsOwnWork(each) && !zipped.has(each);
  if (holdsOwnWork(workspace.peek())) return isAtRisk(workspace.peek());
  // An example may be covering the user's own work.
  return [...past.peek(), ...future.peek()].some((step) => isAtRisk(step.workspace));
}

export function askBeforeLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
}
