// Keeps the Sample view's address and the workspace in step.
import { effect, untracked } from "@preact/signals";
import { isExample, openingExample } from "../examples/index.js";
import { task } from "./engines.js";
import { holdsOwnWork } from "./keeping.js";
import { linkOf, runOf } from "./link.js";
import { openExample } from "./opening.js";
import { arrival, type Parameters, parameters, setParameters, view } from "./route.js";
import { drawNumber, loaded, run, workspace } from "./workspace.js";

function currentLink(): Parameters {
  const current = run.peek();
  return (current && linkOf(current, drawNumber.peek())) ?? {};
}

function publish(): void {
  if (view.peek() === "sample" && loaded.peek()) setParameters(currentLink(), { replace: true });
}

async function follow(link: Parameters, isRevisit: boolean): Promise<void> {
  // A pasted link is a deliberate act, which can be undone. Back and Forward are not.
  const mayReplace = !isRevisit || !holdsOwnWork(workspace.peek());
  if (isExample(link.example)) {
    const isShown = JSON.stringify(link) === JSON.stringify(currentLink());
    if (mayReplace && !isShown) await openExample(link.example, runOf(link));
  } else {
    if (!loaded.peek() && !task.activity.peek())
      await openExample(openingExample, { settings: { seed: 1 } });
    if (link.example) task.error.value = `This copy of the page has no example "${link.example}".`;
  }
  publish();
}

export function followAddress(): void {
  arrival.subscribe(({ isRevisit }) => {
    if (view.peek() === "sample") void follow(parameters.peek(), isRevisit);
  });
  effect(() => {
    void [loaded.value, run.value, drawNumber.value];
    // Between opening a link's tree and sampling it, the link stays.
    if (run.value || !loaded.value?.source.example) untracked(publish);
  });
}
