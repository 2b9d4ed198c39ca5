import { untracked, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { isExample } from "../examples/index.js";
import { openExample } from "../state/opening.js";
import { type Parameters, parameters, setParameters, view } from "../state/route.js";
import { isRefreshing } from "../state/sampling.js";
import { loaded } from "../state/session.js";
import { TaskStatus } from "../ui/messages.js";
import { DropZones } from "./controls/drop-zones.js";
import { Sidebar } from "./controls/sidebar.js";
import { linkOf, settingsOf } from "./link.js";
import { useLook } from "./result/look.js";
import { Panel } from "./result/panel.js";
import "./result/result.css";
import { Stage } from "./result/stage.js";
import { Summary } from "./result/summary.js";
import "./sample.css";
import { run, task } from "./state.js";

/** The parameters that were last read or written, as text. */
let known: string | undefined;

function follow(link: Parameters): void {
  if (JSON.stringify(link) === known) return;
  const isFirst = known === undefined;
  known = JSON.stringify(link);
  if (isExample(link.example))
    void openExample(link.example, settingsOf(link), { clade: link.clade });
  else if (isFirst) void openExample("eukaryota", { seed: 1 });
}

function publish(link: Parameters = {}): void {
  known = JSON.stringify(link);
  setParameters(link, { replace: true });
}

export default function Sample(): VNode {
  useSignalEffect(() => {
    const link = parameters.value;
    if (view.peek() === "sample") untracked(() => follow(link));
  });
  useSignalEffect(() => {
    const current = run.value;
    const isWaiting = !current && !loaded.value;
    if (view.peek() === "sample" && !isWaiting)
      untracked(() => publish(current && linkOf(current)));
  });
  const tree = loaded.value;
  const { look, colouring } = useLook();
  return (
    <div class="sample" aria-busy={isRefreshing.value}>
      <Sidebar />
      <Summary look={look} />
      <section class="sample-picture card" aria-label="Picture">
        {tree && <Stage loaded={tree} look={look} colouring={colouring} />}
      </section>
      <section class="sample-panel card" aria-label="Details">
        {tree && <Panel loaded={tree} />}
      </section>
      <div class="sample-status">
        <TaskStatus task={task} />
      </div>
      <DropZones />
    </div>
  );
}
