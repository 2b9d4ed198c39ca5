import type { Place } from "phylodpp";
import type { VNode } from "preact";
import type { Layout, Look } from "../../picture/look.js";
import { TreePicture } from "../../picture/tree-picture.js";
import { engine, metadata } from "../../state/session.js";
import type { LoadedTree } from "../../state/trees.js";
import { Segmented } from "../../ui/fields.js";
import { counted } from "../../ui/format.js";
import { type Analysis, AnalysisStatus } from "../analysis.js";
import { colorBy, draw, layout, rows, selected } from "../state.js";
import { Search } from "./search.js";
import { Selection } from "./selection.js";

function setLayout(chosen: Layout): void {
  layout.value = chosen;
}

function select(place: Place): void {
  selected.value = place;
}

/** The picture, with its tools. */
export function Stage(props: {
  loaded: LoadedTree;
  look: Look;
  colouring: Analysis<unknown>;
}): VNode {
  const { loaded, look, colouring } = props;
  const picks = draw.value?.indices.length ?? 0;
  return (
    <>
      <div class="toolbar">
        <Search key={loaded.tree.id} loaded={loaded} />
        <select
          aria-label="Colour by"
          value={colorBy.value}
          onChange={(event): void => {
            colorBy.value = event.currentTarget.value;
          }}
        >
          <option value="">Colour: picks</option>
          <option value="probability">Colour: k-DPP chance</option>
          {metadata.value?.columns.map((column) => (
            <option key={column} value={`column:${column}`}>
              Colour: {column}
            </option>
          ))}
        </select>
        <Segmented
          label="Layout"
          value={layout.value}
          choices={[
            ["rectangular", "Rectangular"],
            ["radial", "Radial"],
          ]}
          onChange={setLayout}
        />
      </div>
      <div class="stage">
        <TreePicture
          {...look}
          engine={engine}
          loaded={loaded}
          label={`The tree of ${counted(loaded.summary.tips, "tip")}, with ${counted(picks, "pick")} marked.`}
          zoomable
          rows={rows}
          onSelect={select}
        />
        <div class="stage-status" aria-busy={colouring.pending}>
          <AnalysisStatus of={colouring} />
        </div>
        {selected.value && <Selection place={selected.value} />}
      </div>
    </>
  );
}
