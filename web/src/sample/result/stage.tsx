import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ShownPlace } from "#api";
import { useAnswer } from "../../engine/use-answer.js";
import type { Layout, Look } from "../../picture/look.js";
import { TreePicture } from "../../picture/tree-picture.js";
import { engine } from "../../state/engines.js";
import type { LoadedTree } from "../../state/trees.js";
import { type Choice, Segmented } from "../../ui/fields.js";
import { counted } from "../../ui/format.js";
import { type Analysis, AnalysisStatus } from "../analysis.js";
import { Search } from "./search.js";
import "./stage.css";
import {
  type ColorSource,
  colorBy,
  colorChoices,
  isAvailable,
  layout,
  rows,
  selected,
  shownSet,
} from "./view.js";

const layouts: Choice<Layout>[] = [
  ["rectangular", "Rectangular"],
  ["radial", "Radial"],
];

function setLayout(chosen: Layout): void {
  layout.value = chosen;
}

function select(place: ShownPlace): void {
  selected.value = place;
}

/** The picture, with its tools. They lie above and below it, and never cover it. */
export function Stage(props: {
  loaded: LoadedTree;
  look: Look;
  colouring: Analysis<unknown>;
}): VNode {
  const { loaded, look, colouring } = props;
  const [hasOptions, setHasOptions] = useState(false);
  const place = selected.value;
  const options = useAnswer(
    () => (hasOptions ? import("./figure-options.js") : undefined),
    [hasOptions],
  );
  const card = useAnswer(() => place && import("./selection.js"), [place === undefined]);
  const picks = shownSet.value?.length ?? 0;
  const failed = [options, card].find(({ error }) => error);
  return (
    <>
      <div class="toolbar">
        <Search key={loaded.tree.id} loaded={loaded} />
        <select
          aria-label="Colour by"
          value={isAvailable(colorBy.value) ? colorBy.value : ""}
          onChange={(event): void => {
            colorBy.value = event.currentTarget.value as ColorSource;
          }}
        >
          <option value="">Colour: picks</option>
          {colorChoices.value.map(([source, words]) => (
            <option key={source} value={source}>
              Colour: {words}
            </option>
          ))}
        </select>
        <Segmented label="Layout" value={layout.value} choices={layouts} onChange={setLayout} />
        <button
          type="button"
          class="button"
          aria-expanded={hasOptions}
          onClick={(): void => setHasOptions(!hasOptions)}
        >
          Figure
        </button>
      </div>
      {hasOptions && options.value && <options.value.FigureOptions loaded={loaded} />}
      <div class="stage" aria-busy={colouring.pending || options.pending || card.pending}>
        <TreePicture
          {...look}
          engine={engine}
          loaded={loaded}
          label={`The tree of ${counted(loaded.summary.tips, "tip")}, with ${counted(picks, "pick")} marked.`}
          zoomable
          rows={rows}
          onSelect={select}
        />
        <div class="stage-status">
          <AnalysisStatus of={failed ?? colouring} />
        </div>
        {place && card.value && <card.value.Selection loaded={loaded} place={place} />}
      </div>
    </>
  );
}
