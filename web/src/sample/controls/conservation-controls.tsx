// Picking within a budget, and by the risk of extinction.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { change, setSettings, settings } from "../../state/workspace.js";
import { NumberField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { withMethod } from "../requests.js";
import { ColumnField, columnsOf } from "./column-fields.js";

function BudgetFields(): VNode {
  // Either means nothing without the other, so one alone waits here.
  const [draft, setDraft] = useState<{ cost?: string; budget?: number }>({});
  const { cost = draft.cost, budget = draft.budget } = settings.value;
  const set = (both: typeof draft): void => {
    const isWhole = both.cost !== undefined && both.budget !== undefined;
    setDraft(isWhole ? {} : both);
    if (isWhole)
      setSettings({ ...withMethod(settings.value, "max-pd"), ...both, extra: undefined });
    else change({ cost: undefined, budget: undefined });
  };
  return (
    <div class="pair">
      <ColumnField
        label="Costs"
        types={["number"]}
        value={cost}
        onChange={(cost): void => set({ cost, budget })}
      />
      <NumberField
        label="Budget"
        min={0}
        step="any"
        value={budget}
        onChange={(budget): void => set({ cost, budget })}
      />
      <p class="hint">In place of k: the most diverse set that the budget pays for.</p>
    </div>
  );
}

export function ConservationControls(): VNode {
  const { budget, risk, weight } = settings.value;
  const chooseRisk = (risk?: string): void =>
    setSettings({
      ...(risk && !weight ? withMethod(settings.value, "max-pd") : settings.value),
      risk,
    });
  const badge = [budget !== undefined && "budget", risk && "risk"].filter(Boolean).join(", ");
  return (
    <Fold title="Budget and risk" badge={badge}>
      {columnsOf().length === 0 && !badge ? (
        <p class="hint">
          Open a table with the tips’ costs or their IUCN categories, under Metadata.
        </p>
      ) : (
        <>
          <BudgetFields />
          <ColumnField
            label="Risk of extinction"
            hint="IUCN categories or probabilities. “Most diverse” then picks the tips whose rescue saves most, and the EDGE scores become columns."
            value={risk}
            onChange={chooseRisk}
          />
        </>
      )}
    </Fold>
  );
}
