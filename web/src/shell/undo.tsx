import type { VNode } from "preact";
import { undo } from "../state/keeping.js";
import { future, past, type Step } from "../state/workspace.js";
import { Icon } from "../ui/icon.js";

function StepButton(props: { words: "Undo" | "Redo"; step: Step | undefined }): VNode | null {
  const { words, step } = props;
  if (!step) return null;
  const isUndo = words === "Undo";
  return (
    <button
      type="button"
      class="button quiet step"
      title={`${words} ${step.act}`}
      onClick={(): void => undo(isUndo ? "past" : "future")}
    >
      <Icon name={isUndo ? "undo" : "redo"} />
      <span>{words}</span>
    </button>
  );
}

/** For the acts that replace inputs. */
export function UndoButtons(): VNode {
  return (
    <>
      <StepButton words="Undo" step={past.value.at(-1)} />
      <StepButton words="Redo" step={future.value.at(-1)} />
    </>
  );
}
