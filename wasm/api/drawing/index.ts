export { classesOfColumn, classesOfNumbers, columnValues, type TipClasses } from "./classes.js";
export { type MapLayer, type MapRequest, type MapView, mapView } from "./map.js";
export { type OutlineNode, type OutlineOptions, outline } from "./outline.js";
export { findPlaces, nodePlace, type Place, tipPlace } from "./places.js";
