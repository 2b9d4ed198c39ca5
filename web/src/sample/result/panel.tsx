import type { VNode } from "preact";
import type { Draw } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import type { LoadedTree } from "../../state/trees.js";
import { draw, type Run, run } from "../../state/workspace.js";
import { type Choice, Segmented } from "../../ui/fields.js";
import { AnalysisStatus } from "../analysis.js";
import { Picks } from "./picks.js";
import { type Tab, tab } from "./view.js";

const tabs: Choice<Tab>[] = [
  ["picks", "Picks"],
  ["outline", "Outline"],
  ["groups", "Groups"],
  ["compare", "Compare"],
  ["curve", "Curve"],
  ["chain", "Chain"],
];

type Content = (props: { loaded: LoadedTree; run: Run; draw: Draw }) => VNode | null;

/** The first visit needs only the picks. */
const contents: Record<Exclude<Tab, "picks">, () => Promise<Content>> = {
  outline: async () => (await import("./outline.js")).Outline,
  groups: async () => (await import("./groups.js")).Groups,
  compare: async () => (await import("./compare.js")).Compare,
  curve: async () => (await import("./curve.js")).Curve,
  chain: async () => (await import("./chain.js")).Chain,
};

function setTab(chosen: Tab): void {
  tab.value = chosen;
}

function TabContent({ loaded, name }: { loaded: LoadedTree; name: Tab }): VNode {
  const code = useAnswer(() => (name === "picks" ? undefined : contents[name]()), []);
  const Chosen = name === "picks" ? Picks : code.value;
  if (!Chosen) return <AnalysisStatus of={code} />;
  // The outline alone has something to show without a result.
  if (name !== "outline" && !draw.value) return <p class="panel-note hint">Sample first.</p>;
  return <Chosen loaded={loaded} run={run.value as Run} draw={draw.value as Draw} />;
}

export function Panel({ loaded }: { loaded: LoadedTree }): VNode {
  return (
    <>
      <Segmented look="tabs" label="Details" value={tab.value} choices={tabs} onChange={setTab} />
      <TabContent key={`${loaded.tree.id} ${tab.value}`} loaded={loaded} name={tab.value} />
    </>
  );
}
