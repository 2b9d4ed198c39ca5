import type { VNode } from "preact";
import { openTable } from "../../state/opening.js";
import { metadata, settings } from "../../state/workspace.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { Checkbox } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { counted } from "../../ui/format.js";
import { columns, wantsScores } from "../columns.js";
import { OptionField, SectionFields } from "./option-fields.js";

export function MetadataControls(): VNode {
  const table = metadata.value;
  const names = columns.value?.columns ?? [];
  const { weight, prefer, risk } = settings.value;
  const badge =
    (weight && "weighted") ||
    (prefer && "preference") ||
    (names.length > 0 && counted(names.length, "column"));
  return (
    <Fold title="Metadata" badge={badge || undefined}>
      {names.length > 0 ? (
        <div class="loaded-file">
          {table && <strong>{table.name}</strong>}
          <p class="hint">{names.slice(0, 12).join(", ") + (names.length > 12 ? "…" : "")}</p>
        </div>
      ) : (
        <p class="hint">
          A table with a row for each tip (CSV, TSV or Excel) lets you colour, filter, group and
          weight them.
        </p>
      )}
      <div class="row grow-first">
        <FilePicker name="metadata" icon="file" onFile={openTable}>
          Open a table
        </FilePicker>
        {table?.content && <Button onClick={(): undefined => void openTable()}>Remove</Button>}
      </div>
      <OptionField
        name="nameFields"
        placeholder="strain|accession|date"
        hint="Write a name as yours are written, with a title for each part. Each part becomes a column."
      />
      <Checkbox
        label="Add each tip’s distinctiveness as a column"
        disabled={risk !== undefined}
        value={wantsScores.value || risk !== undefined}
        onChange={(on): void => {
          wantsScores.value = on;
        }}
      />
      {(names.length > 0 || weight || prefer) && (
        <>
          <OptionField name="weight" hint="Tips with larger numbers are favoured." />
          <SectionFields section="weights" but={["weight"]} />
          <SectionFields section="preference" />
        </>
      )}
    </Fold>
  );
}

export { GroupControls } from "./group-controls.js";
