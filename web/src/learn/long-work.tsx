import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Task } from "../engine/task.js";
import { Button } from "../ui/buttons.js";
import { TaskStatus } from "../ui/messages.js";
import { Answered } from "./parts.js";

/** Each new start ends a worker, so it waits until a slider rests. */
const startDelay = 150;

/** Runs when shown and when a setting changes, and fades the last result meanwhile. */
export function LongWork<Value>(props: {
  task: Task;
  settings: number[];
  /** Gives undefined if it fails or is cancelled. */
  work: (earlier?: Value) => Promise<Value | undefined>;
  children: (value: Value, runAgain: () => void) => ComponentChildren;
}): VNode {
  const { task } = props;
  const settings = props.settings.join();
  const [found, setFound] = useState<{ value: Value; settings: string }>();
  const [started, setStarted] = useState<string>();
  const run = async (): Promise<void> => {
    setStarted(settings);
    const value = await props.work(found?.value);
    if (value) setFound({ value, settings });
  };
  useEffect(() => {
    const timer = setTimeout(run, startDelay);
    return (): void => clearTimeout(timer);
  }, [settings]);
  // Ending the worker also gives a large tree's memory back.
  useEffect(() => (): void => task.cancel(), []);

  const pending = started !== settings || task.activity.value !== undefined;
  const isStopped = !pending && found?.settings !== settings;
  return (
    <div class="long-work stack">
      <TaskStatus task={task} />
      {isStopped ? (
        <div class="card waiting">
          <Button kind="primary" icon="play" onClick={run}>
            Run again
          </Button>
        </div>
      ) : (
        <Answered answer={{ value: found?.value, pending }}>
          {(value): ComponentChildren => props.children(value, run)}
        </Answered>
      )}
    </div>
  );
}
