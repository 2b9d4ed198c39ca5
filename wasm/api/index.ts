export * from "./drawing/index.js";
export type { OnProgress } from "./engine.js";
export { describeError, InputError } from "./errors.js";
export * from "./exports/index.js";
export * from "./formats/index.js";
export * from "./learning/index.js";
export * from "./lesson/index.js";
export * from "./sampling/index.js";
export { type TipIndices, type Tree, tipNames } from "./tree.js";
