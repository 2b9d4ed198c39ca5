import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./buttons.js";

/** Open for as long as it is rendered. */
export function Dialog(props: {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.class} aria-label={props.title} onClose={props.onClose}>
      <div class="stack">
        <header>
          <h2>{props.title}</h2>
          <Button
            kind="quiet"
            icon="close"
            label="Close"
            onClick={(): void => dialog.current?.close()}
          />
        </header>
        {props.children}
      </div>
    </dialog>
  );
}
