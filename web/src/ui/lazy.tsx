import { type ComponentType, h, type VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { Message } from "./messages.js";

/** A component whose code the first visit does not need. */
export function Lazy<Props extends object>(given: {
  load: () => Promise<ComponentType<Props>>;
  props: Props;
}): VNode | null {
  const { value, error } = useAnswer(given.load, [given.load]);
  if (error)
    return (
      <Message kind="error">
        This part of the page could not be fetched. Check the connection, and reload.
      </Message>
    );
  return value ? (h(value, given.props) as VNode) : null;
}
