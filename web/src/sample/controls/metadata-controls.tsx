import type { Quota } from "phylodpp";
import type { VNode } from "preact";
import { metadata } from "../../state/session.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { ActionMenu, NumberField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { counted } from "../../ui/format.js";
import { openTable } from "../actions.js";
import { change, describeClade, settings } from "../state.js";
import { Chips } from "./chips.js";
import { ColumnField, ValueMenu } from "./column-fields.js";

export function MetadataControls(): VNode {
  const table = metadata.value;
  const { weight } = settings.value;
  const badge = weight ? "weighted" : table && counted(table.columns.length, "column");
  return (
    <Fold title="Metadata" badge={badge}>
      {table ? (
        <div class="loaded-file">
          <strong>{table.name}</strong>
          <p class="hint">
            {table.columns.slice(0, 12).join(", ") + (table.columns.length > 12 ? "…" : "")}
          </p>
        </div>
      ) : (
        <p class="hint">
          A table with a row for each tip (CSV or TSV) lets you colour, group and weight them.
        </p>
      )}
      <div class="row grow-first">
        <FilePicker name="metadata" icon="file" onFile={openTable}>
          Open a table
        </FilePicker>
        {table?.content && <Button onClick={(): undefined => void openTable()}>Remove</Button>}
      </div>
      {(table || weight) && (
        <ColumnField
          label="Weights"
          hint="Tips with larger numbers are favoured."
          value={weight}
          onChange={(weight): void => change({ weight })}
        />
      )}
    </Fold>
  );
}

function QuotaFields(props: {
  of?: string;
  quota: Quota;
  onChange: (quota: Quota) => void;
}): VNode {
  const { of = "each", quota, onChange } = props;
  return (
    <div class="pair">
      <NumberField
        label={`Least in ${of}`}
        min={0}
        value={quota.min}
        onChange={(min): void => onChange({ ...quota, min })}
      />
      <NumberField
        label={`Most in ${of}`}
        min={0}
        value={quota.max}
        onChange={(max): void => onChange({ ...quota, max })}
      />
    </div>
  );
}

const noQuotas = { minPerGroup: undefined, maxPerGroup: undefined, quotas: undefined };

export function GroupControls(): VNode {
  const { groupBy, groupClades, minPerGroup, maxPerGroup, quotas = {} } = settings.value;
  const own = Object.keys(quotas);
  const setQuota = (name: string, quota: Quota): void =>
    change({ quotas: { ...quotas, [name]: quota } });
  const keepQuotas = (names?: string[]): void =>
    change({
      quotas: names && Object.fromEntries(names.map((name) => [name, quotas[name] as Quota])),
    });
  const clades = new Map(groupClades?.map((clade) => [String(clade), describeClade(clade)]));
  const describe = (name: string): string => clades.get(name) ?? name;
  const keepClades = (groupClades?: (string | number)[]): void => {
    const left = own.filter((name) => groupClades?.map(String).includes(name));
    keepQuotas(left.length > 0 ? left : undefined);
    change({ ...(!groupClades && noQuotas), groupClades });
  };
  const usualClades = [...clades].filter(([name]) => !own.includes(name));
  return (
    <Fold
      title="Quotas for groups"
      badge={groupBy ?? (groupClades && counted(groupClades.length, "clade"))}
    >
      <p class="hint">
        Set the least and most picks for each group. The groups come from a metadata column, or from
        clades that you click in the picture.
      </p>
      {(metadata.value || groupBy) && (
        <ColumnField
          label="Group by"
          value={groupBy}
          onChange={(groupBy): void =>
            change({
              ...(!groupBy && noQuotas),
              groupBy,
              groupClades: undefined,
              quotas: undefined,
            })
          }
        />
      )}
      <Chips items={groupClades} describe={describeClade} onChange={keepClades} />
      {(groupBy || groupClades) && (
        <QuotaFields
          quota={{ min: minPerGroup, max: maxPerGroup }}
          onChange={({ min, max }): void => change({ minPerGroup: min, maxPerGroup: max })}
        />
      )}
      {Object.entries(quotas).map(([name, quota]) => (
        <QuotaFields
          key={name}
          of={describe(name)}
          quota={quota}
          onChange={(changed): void => setQuota(name, changed)}
        />
      ))}
      <Chips
        items={own}
        describe={(name): string => `Own limits: ${describe(name)}`}
        onChange={keepQuotas}
      />
      {groupBy && (
        <ValueMenu
          label="Treat one group differently"
          column={groupBy}
          taken={own}
          onPick={(name): void => setQuota(name, {})}
        />
      )}
      {usualClades.length > 0 && (
        <ActionMenu
          label="Treat one clade differently"
          choices={usualClades}
          onPick={(name): void => setQuota(name, {})}
        />
      )}
    </Fold>
  );
}
