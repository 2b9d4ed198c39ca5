export { prunedNewick } from "./trees.js";
