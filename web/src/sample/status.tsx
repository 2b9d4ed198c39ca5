import type { VNode } from "preact";
import { task } from "../state/engines.js";
import { isOutOfDate, refresh } from "../state/sampling.js";
import { update, workspace } from "../state/workspace.js";
import { Button } from "../ui/buttons.js";
import { Message, TaskStatus } from "../ui/messages.js";

/** Errors, and what the last act changed. They take room of their own, and so cover nothing. */
export function Status(): VNode {
  const { notices } = workspace.value;
  return (
    <div class="workspace-status">
      <TaskStatus task={task} />
      {isOutOfDate.value && (
        <Message>
          <span class="out-of-date">
            The picks shown are out of date: they were made before your last change.
            {!task.error.value && <Button onClick={refresh}>Update</Button>}
          </span>
        </Message>
      )}
      {notices.length > 0 && (
        <Message onClose={(): void => update({ notices: [] })}>
          {notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </Message>
      )}
    </div>
  );
}
