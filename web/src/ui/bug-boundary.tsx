import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/task.js";
import { Button } from "./buttons.js";
import { Message } from "./messages.js";

/** Where drawing its children fails, says so, and leaves the rest of the page and the work alone. */
export function BugBoundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  if (!error) return children;
  return (
    <Message kind="error">
      <p>{messageOf(error)}</p>
      <Button onClick={retry}>Try again</Button>
    </Message>
  );
}
