import type { VNode } from "preact";
import type { Quota } from "#api";
import { bytesOf } from "../../engine/client.js";
import { engine, task } from "../../state/engines.js";
import { inFile } from "../../state/files.js";
import { change, describeClade, run, settings } from "../../state/workspace.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { ActionMenu, NumberField, SelectField } from "../../ui/fields.js";
import { Fold } from "../../ui/fold.js";
import { counted, formatCount } from "../../ui/format.js";
import { noLimits } from "../requests.js";
import { Chips } from "./chips.js";
import { columnsOf } from "./column-fields.js";

const mostGroupsOffered = 1000;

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

function GroupColumns(): VNode {
  const { groupBy, shares, dateColumn } = settings.value;
  const chosen = [groupBy ?? []].flat();
  const hasDates = columnsOf(["date"]).length > 0 || columnsOf().includes("num_date") || dateColumn;
  const offered = new Set([...columnsOf(), ...(hasDates ? ["year", "month", "week"] : [])]);
  // Own limits and target shares name groups that are now others.
  const choose = (names?: string[]): void =>
    change({
      shares: typeof shares === "string" ? shares : undefined,
      ...(!names && noLimits),
      groupBy: names?.length === 1 ? names[0] : names,
      groupClades: undefined,
      quotas: undefined,
    });
  return (
    <>
      <Chips items={chosen} describe={String} onChange={choose} />
      {offered.size > 0 && (
        <ActionMenu
          label="Group by"
          prompt={chosen.length > 0 ? "And by" : undefined}
          choices={[...offered]
            .filter((name) => !chosen.includes(name))
            .map((name) => [name, name])}
          onPick={(name): void => choose([...chosen, name])}
        />
      )}
    </>
  );
}

function Shares(): VNode {
  const { shares, groupBy } = settings.value;
  const readTargets = async (file: File): Promise<void> => {
    const targets = await task.run("Reading the shares", () =>
      inFile({ name: file.name, content: file }, engine.call("readShares", bytesOf(file), groupBy)),
    );
    if (targets) change({ shares: targets });
  };
  const hasTargets = typeof shares === "object";
  return (
    <>
      <SelectField
        label="Share k among the groups"
        value={hasTargets ? "targets" : (shares ?? "")}
        choices={[
          ["", "As the method finds best"],
          ["even", "Evenly"],
          ["size", "By their size"],
          ...(hasTargets ? [["targets", "By your table of shares"] as const] : []),
        ]}
        onChange={(rule): void =>
          change({ shares: rule === "targets" ? shares : rule || undefined })
        }
      />
      <FilePicker name="shares" icon="file" onFile={readTargets}>
        Open a table of shares
      </FilePicker>
    </>
  );
}

function OwnLimits(): VNode {
  const { groupClades, quotas = {} } = settings.value;
  const own = Object.keys(quotas);
  const setQuota = (name: string, quota: Quota): void =>
    change({ quotas: { ...quotas, [name]: quota } });
  const groups = new Map(
    groupClades?.map((clade) => [String(clade), describeClade(clade)]) ??
      run.value?.result.facts.groups
        .toSorted((a, b) => b.tips - a.tips)
        .slice(0, mostGroupsOffered)
        .map(({ name, tips }) => [name, `${name} (${formatCount(tips)})`]),
  );
  const describe = (name: string): string => (groupClades && groups.get(name)) ?? name;
  return (
    <>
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
      <ActionMenu
        label={`Treat one ${groupClades ? "clade" : "group"} differently`}
        choices={[...groups].filter(([name]) => !own.includes(name))}
        onPick={(name): void => setQuota(name, {})}
      />
    </>
  );
}

function keepQuotas(names: string[] = []): void {
  const left = Object.entries(settings.value.quotas ?? {}).filter(([name]) => names.includes(name));
  change({ quotas: left.length > 0 ? Object.fromEntries(left) : undefined });
}

function keepClades(groupClades?: (string | number)[]): void {
  keepQuotas(groupClades?.map(String));
  change({ ...(!groupClades && noLimits), groupClades });
}

export function GroupControls(): VNode {
  const { k, groupBy, groupClades, minPerGroup, maxPerGroup, shares } = settings.value;
  const badge = groupBy
    ? [groupBy].flat().join(", ")
    : groupClades && counted(groupClades.length, "clade");
  return (
    <Fold title="Quotas for groups" badge={badge}>
      <p class="hint">
        Set the least and most picks for each group. The groups come from metadata columns, or from
        clades that you click in the picture.
      </p>
      <GroupColumns />
      <Chips items={groupClades} describe={describeClade} onChange={keepClades} />
      {(groupBy || groupClades) && (
        <>
          <QuotaFields
            quota={{ min: minPerGroup, max: maxPerGroup }}
            onChange={({ min, max }): void => change({ minPerGroup: min, maxPerGroup: max })}
          />
          {groupBy && maxPerGroup !== undefined && k !== undefined && !shares && (
            <Button onClick={(): void => change({ k: undefined })}>
              Take that many from every group
            </Button>
          )}
          <OwnLimits />
          <Shares />
        </>
      )}
    </Fold>
  );
}
