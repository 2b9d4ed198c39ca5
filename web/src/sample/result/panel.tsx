import type { VNode } from "preact";
import type { LoadedTree } from "../../state/trees.js";
import { type Choice, Segmented } from "../../ui/fields.js";
import { draw, run, type Tab, tab } from "../state.js";
import { Chain } from "./chain.js";
import { Compare } from "./compare.js";
import { Curve } from "./curve.js";
import { Groups } from "./groups.js";
import { Outline } from "./outline.js";
import { Picks } from "./picks.js";

const tabs: Choice<Tab>[] = [
  ["outline", "Outline"],
  ["picks", "Picks"],
  ["compare", "Compare"],
  ["groups", "Groups"],
  ["curve", "Curve"],
  ["chain", "Chain"],
];

const resultPanels = { picks: Picks, compare: Compare, groups: Groups, curve: Curve, chain: Chain };

function setTab(chosen: Tab): void {
  tab.value = chosen;
}

function Content({ loaded }: { loaded: LoadedTree }): VNode {
  if (tab.value === "outline") return <Outline loaded={loaded} />;
  if (!run.value || !draw.value) return <p class="panel-note hint">Sample first.</p>;
  const Chosen = resultPanels[tab.value];
  return <Chosen run={run.value} draw={draw.value} />;
}

export function Panel({ loaded }: { loaded: LoadedTree }): VNode {
  return (
    <>
      <Segmented look="tabs" label="Details" value={tab.value} choices={tabs} onChange={setTab} />
      <Content key={loaded.tree.id} loaded={loaded} />
    </>
  );
}
