import type { VNode } from "preact";
import { examples } from "../examples/index.js";
import { lasting } from "../state/lasting.js";
import { isOutOfDate, isRefreshing } from "../state/sampling.js";
import { loaded } from "../state/workspace.js";
import { BugBoundary } from "../ui/bug-boundary.js";
import { Segmented } from "../ui/fields.js";
import { usePageTitle } from "../ui/use-page-title.js";
import { Sidebar } from "./controls/sidebar.js";
import { useLook } from "./result/look.js";
import { Panel } from "./result/panel.js";
import "./result/result.css";
import { Stage } from "./result/stage.js";
import { Summary } from "./result/summary.js";
import "./sample.css";
import { Status } from "./status.js";

type Pane = "details" | "settings";

/** A phone has room for one of them next to the picture. */
const pane = lasting<Pane>("sample.pane", "details");

function showPane(chosen: Pane): void {
  pane.value = chosen;
}

export default function Sample(): VNode {
  const tree = loaded.value;
  const example = tree?.source.example;
  usePageTitle(tree ? `Sample: ${example ? examples[example].title : "your tree"}` : "Sample");
  const { look, colouring } = useLook();
  return (
    <div
      class="sample"
      aria-busy={isRefreshing.value}
      data-pane={pane.value}
      data-out-of-date={isOutOfDate.value || undefined}
    >
      <Sidebar />
      <div class="sample-head">
        <Status />
        <Summary look={look} />
      </div>
      <section class="sample-picture card" aria-label="Picture">
        <BugBoundary>
          {tree && <Stage loaded={tree} look={look} colouring={colouring} />}
        </BugBoundary>
      </section>
      <div class="sample-switch">
        <Segmented
          label="Below the picture"
          value={pane.value}
          choices={[
            ["details", "Details"],
            ["settings", "Settings"],
          ]}
          onChange={showPane}
        />
      </div>
      <section class="sample-panel card" aria-label="Details">
        <BugBoundary>{tree && <Panel loaded={tree} />}</BugBoundary>
      </section>
    </div>
  );
}
