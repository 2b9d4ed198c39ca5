export { type ColumnSummary, summarizeColumns } from "../formats/summaries.js";
export { type CcaOptions, type CcaResult, cca } from "./cca.js";
export {
  distanceMatrix,
  distancesTo,
  gram,
  type NearestOptions,
  nearest,
  type Ranking,
} from "./distances.js";
export { type DiverseResult, diverse } from "./diverse.js";
export { type Kernel, objectNames, tipKernel } from "./kernel.js";
export {
  type LabelOptions,
  type Labels,
  labelsOf,
} from "./labels.js";
export { type PcaResult, pca } from "./pca.js";
export {
  type AlignmentOptions,
  alignmentKernel,
  type GeneOptions,
  type ProfileOptions,
  profileKernel,
} from "./profiles.js";
export { type Found, searchObjects } from "./search.js";
export { type SvmOptions, type SvmResult, svm } from "./svm.js";
export { ccaTable, pcaTable, rankingTable, svmTable } from "./tables.js";
export { type GaussianOptions, traitKernel } from "./traits.js";
export { type TreeSetOptions, treeSetKernel, treesNewick } from "./tree-sets.js";
