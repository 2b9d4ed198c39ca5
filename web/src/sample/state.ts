// How the Sample view shows the workspace.
import type { Place, SampleSettings } from "phylodpp";
import type { Layout } from "../picture/look.js";
import type { Rows } from "../picture/rows.js";
import { lasting } from "../state/lasting.js";
import * as workspace from "../state/workspace.js";

export type Tab = "outline" | "picks" | "compare" | "groups" | "curve" | "chain";
export const tab = lasting<Tab>("sample.tab", "outline", { perTree: true });
export const layout = lasting<Layout>("sample.layout", "rectangular", { saved: true });
/** Empty, "probability", or "column:" and a column's name. */
export const colorBy = lasting("sample.colorBy", "", { perTree: true, saved: true });

export const rows = lasting<Rows | undefined>("sample.rows", undefined, { perTree: true });
export const selected = lasting<Place | undefined>("sample.selected", undefined, { perTree: true });
/** The place that the outline shows. */
export const focus = lasting<Place | undefined>("sample.focus", undefined, { perTree: true });

export { change, describeClade, draw, type Run, requestOf, run } from "../state/workspace.js";
// The old names of the workspace's parts. They go once nothing imports them.
export { chainMarks, rival, rivalDraw } from "./tab-state.js";
export const placeNames = { set: workspace.nameClade };
export const settings = {
  get value(): SampleSettings {
    return workspace.settings.value;
  },
  set value(chosen) {
    workspace.setSettings(chosen);
  },
};
