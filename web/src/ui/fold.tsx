import type { ComponentChildren, VNode } from "preact";

/** Settings that stay out of the way. `badge` says what is in force while they are folded. */
export function Fold(props: { title: string; badge?: string; children: ComponentChildren }): VNode {
  return (
    <details class="fold">
      <summary>
        {props.title}
        {props.badge && <span class="badge">{props.badge}</span>}
      </summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}
