export { readTree } from "./read-tree.js";
