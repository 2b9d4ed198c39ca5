// All that the page uses. index.ts chooses the part of it that is public.
export * from "./builders/index.js";
export * from "./drawing/index.js";
export type { OnProgress } from "./engine.js";
export { describeError, InputError } from "./errors.js";
export * from "./exports/index.js";
export * from "./formats/index.js";
export { allColumns } from "./formats/metadata.js";
export { readShares } from "./formats/shares.js";
export { type ColumnSummary, summarizeColumns } from "./formats/summaries.js";
export * from "./learning/index.js";
export * from "./lesson/index.js";
export * from "./sampling/index.js";
export * from "./table/index.js";
export { type TipIndices, type Tree, tipNames } from "./tree.js";
