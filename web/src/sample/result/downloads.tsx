import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Look } from "../../picture/look.js";
import { isCurrent } from "../../state/sampling.js";
import type { Run } from "../../state/workspace.js";
import { Button } from "../../ui/buttons.js";
import { Dialog } from "../../ui/dialog.js";
import { Lazy } from "../../ui/lazy.js";

const fileList = async (): Promise<typeof import("./file-list.js").FileList> =>
  (await import("./file-list.js")).FileList;

/** Held while the result does not fit the settings. */
export function Downloads(props: { run: Run; look: Look }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="download" disabled={!isCurrent.value} onClick={(): void => setOpen(true)}>
        Download
      </Button>
      {isOpen && (
        <Dialog
          title="Files for the next step"
          class="downloads"
          onClose={(): void => setOpen(false)}
        >
          {isCurrent.value ? (
            <Lazy load={fileList} props={props} />
          ) : (
            <p>The picks are out of date.</p>
          )}
        </Dialog>
      )}
    </>
  );
}
