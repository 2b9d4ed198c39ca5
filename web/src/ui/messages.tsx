import type { ComponentChildren, VNode } from "preact";
import type { Task } from "../engine/task.js";
import { Button } from "./buttons.js";

export function Message(props: {
  kind?: "error" | "notice";
  children: ComponentChildren;
  onClose?: () => void;
}): VNode {
  const kind = props.kind ?? "notice";
  return (
    <div class={`message ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <div>{props.children}</div>
      {props.onClose && (
        <Button kind="quiet" icon="close" label="Dismiss" onClick={props.onClose} />
      )}
    </div>
  );
}

export function Notices({ notices }: { notices: readonly string[] }): VNode | null {
  if (notices.length === 0) return null;
  return (
    <Message>
      {[...new Set(notices)].map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
    </Message>
  );
}

/** A task's progress with its Cancel button, or its error. */
export function TaskStatus({ task }: { task: Task }): VNode | null {
  const activity = task.activity.value;
  if (activity) {
    return (
      <div class="activity" role="status">
        <span>{activity.label}</span>
        <progress aria-label={activity.label} value={activity.share} />
        <Button onClick={(): void => task.cancel()}>Cancel</Button>
      </div>
    );
  }
  if (task.error.value === undefined) return null;
  return (
    <Message kind="error" onClose={(): void => task.dismiss()}>
      {task.error.value}
    </Message>
  );
}
