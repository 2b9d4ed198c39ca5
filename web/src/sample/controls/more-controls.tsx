import type { VNode } from "preact";
import { ChoiceControls } from "./choice-controls.js";
import { ConservationControls } from "./conservation-controls.js";
import { FilterControls } from "./filter-controls.js";
import { GroupControls } from "./group-controls.js";
import { MetadataControls } from "./metadata-controls.js";
import { MethodControls } from "./method-controls.js";
import "./controls.css";

/** Every setting beyond k and the purpose, folded. */
export function MoreControls(): VNode {
  return (
    <>
      <MetadataControls />
      <FilterControls />
      <ChoiceControls />
      <GroupControls />
      <ConservationControls />
      <MethodControls />
    </>
  );
}
