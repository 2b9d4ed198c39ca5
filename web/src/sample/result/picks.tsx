import type { Draw } from "phylodpp";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { engine } from "../../state/session.js";
import { CopyButton } from "../../ui/buttons.js";
import { counted, formatPercent } from "../../ui/format.js";
import { type Column, Table } from "../../ui/table.js";
import { reveal } from "../actions.js";
import type { Run } from "../state.js";

function countDraws(draws: Draw[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { indices } of draws) {
    for (const tip of indices) counts.set(tip, (counts.get(tip) ?? 0) + 1);
  }
  return counts;
}

export function Picks({ run, draw }: { run: Run; draw: Draw }): VNode {
  const { draws } = run.result;
  const places = useMemo(() => [...draw.tips.keys()], [draw]);
  const counts = useMemo(() => (draws.length > 1 ? countDraws(draws) : undefined), [draws]);
  const tipAt = (place: number): number => draw.indices[place] as number;
  const show = (place: number): void =>
    void engine.call("tipPlace", run.loaded.tree, tipAt(place)).then(reveal, () => {});

  const columns: Column<number>[] = [
    {
      title: "Tip",
      isText: true,
      value: (place) => draw.tips[place] ?? "",
      show: (place) => (
        <button type="button" class="bare" onClick={() => show(place)}>
          {draw.tips[place]}
        </button>
      ),
    },
  ];
  if (counts) {
    const share = (place: number): number => (counts.get(tipAt(place)) ?? 0) / draws.length;
    columns.push({
      title: "Of all draws",
      value: share,
      show: (place) => formatPercent(share(place)),
    });
  }
  return (
    <>
      <div class="panel-note">
        <p class="hint">{counted(places.length, "tip")}, in the tree’s order.</p>
        <CopyButton kind="quiet" text={(): string => `${draw.tips.join("\n")}\n`}>
          Copy the names
        </CopyButton>
      </div>
      <div class="panel-scroll">
        <Table label="Picks" rows={places} columns={columns} />
      </div>
    </>
  );
}
