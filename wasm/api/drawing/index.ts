export { columnValues } from "../formats/summaries.js";
export { type MapLayer, type MapRequest, type MapView, mapView } from "./map.js";
export { type OutlineNode, type OutlineOptions, outline } from "./outline.js";
export { findPlaces, nodePlace, type Place, tipPlace } from "./places.js";
export {
  type Arrangement,
  cladeClasses,
  type Dating,
  datesNodes,
  dating,
  type Rows,
  type ShownPlace,
  shownPlace,
  shownRows,
  skeleton,
} from "./shown.js";
