import type { VNode } from "preact";
import { linkOf } from "../state/link.js";
import { isCurrent } from "../state/sampling.js";
import { run } from "../state/workspace.js";
import { CopyButton } from "../ui/buttons.js";

/** Shown where the address holds all that the result needs. */
export function CopyLink(): VNode | null {
  if (!run.value || !linkOf(run.value)) return null;
  return (
    <CopyButton
      kind="quiet"
      icon="link"
      disabled={!isCurrent.value}
      text={(): string => location.href}
    >
      Copy link
    </CopyButton>
  );
}
