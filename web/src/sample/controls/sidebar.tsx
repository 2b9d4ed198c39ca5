import type { VNode } from "preact";
import { openFiles } from "../../state/dropped.js";
import { isOpening, openOwnList } from "../../state/opening.js";
import { sample } from "../../state/sampling.js";
import { change, loaded, settings } from "../../state/workspace.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { NumberField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { findsOwnK } from "../requests.js";
import { MoreControls } from "./more-controls.js";
import { PurposeControls } from "./purpose-controls.js";
import { Invitation, TreeControls } from "./tree-controls.js";

export function Sidebar(): VNode {
  const findsK = findsOwnK(settings.value);
  const submit = (event: Event): void => {
    event.preventDefault();
    void sample();
  };
  // The engine checks the numbers, in the words that the command line uses too.
  return (
    <form class="sidebar" aria-label="Settings" noValidate onSubmit={submit}>
      <div class="sidebar-tree stack">
        <Invitation />
        <TreeControls />
      </div>
      <div class="sidebar-go">
        <NumberField
          label="Tips to pick (k)"
          min={1}
          disabled={findsK}
          value={findsK ? undefined : settings.value.k}
          onChange={(k): void => change({ k })}
        />
        <Button kind="primary" submit disabled={!loaded.value || isOpening.value}>
          Sample
        </Button>
      </div>
      <div class="sidebar-more">
        <PurposeControls />
        <MoreControls />
        <Fold title="Earlier work">
          <FilePicker name="own" icon="file" onFile={openOwnList}>
            Score your own list
          </FilePicker>
          <p class="hint">A file of tip names, one a line, is drawn and scored like a sample.</p>
          <FilePicker name="settings" icon="file" onFiles={openFiles}>
            Open saved work or settings
          </FilePicker>
          <p class="hint">The zip from “Download all”, or a settings file, repeats its run.</p>
        </Fold>
      </div>
    </form>
  );
}
