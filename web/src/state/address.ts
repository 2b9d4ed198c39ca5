// Keeps the Sample view's address and the workspace in step.
import { effect, untracked } from "@preact/signals";
import { InputError } from "#api";
import { type ExampleId, isExample, openingExample } from "../examples/index.js";
import { task } from "./engines.js";
import { holdsOwnWork } from "./keeping.js";
import { linkOf, runOf } from "./link.js";
import { type ExampleRun, openExample } from "./opening.js";
import { arrival, type Parameters, parameters, setParameters, view } from "./route.js";
import { drawNumber, loaded, run, workspace } from "./workspace.js";

function currentLink(): Parameters {
  const current = run.peek();
  return (current && linkOf(current, drawNumber.peek())) ?? {};
}

function publish(): void {
  if (view.peek() === "sample" && loaded.peek()) setParameters(currentLink(), { replace: true });
}

function linkedRun(link: Parameters): [ExampleId, ExampleRun] | undefined {
  if (link.example === undefined) return undefined;
  if (isExample(link.example)) return [link.example, runOf(link)];
  throw new InputError(`This copy of the page has no example "${link.example}".`, "no-example");
}

async function showOpeningExample(): Promise<void> {
  if (loaded.peek() || task.activity.peek()) return;
  await openExample(openingExample, { settings: { seed: 1 } });
}

async function follow(link: Parameters, isRevisit: boolean): Promise<void> {
  // A pasted link is a deliberate act, which can be undone. Back and Forward are not.
  const mayReplace = !isRevisit || !holdsOwnWork(workspace.peek());
  const isShown = JSON.stringify(link) === JSON.stringify(currentLink());
  try {
    const linked = linkedRun(link);
    if (!linked) await showOpeningExample();
    else if (mayReplace && !isShown) await openExample(...linked);
  } catch (error) {
    await showOpeningExample();
    task.fail(error);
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
