export {
  type ChainState,
  type Diagnosis,
  diagnose,
  type RunningChain,
  startChain,
} from "./chain.js";
export {
  type Chances,
  type CladeCount,
  chances,
  cladeCounts,
  logProbability,
  probabilities,
} from "./chances.js";
export * from "./constraints.js";
export * from "./curve.js";
export * from "./distinctiveness.js";
export * from "./marks.js";
export { pdKindOf } from "./pd-kind.js";
export * from "./roles.js";
export { pick, sample } from "./sample.js";
export { nearestPicks, type ScoredSet, score, type TipSet, tipReasons } from "./score.js";
export { summaryOf } from "./statements.js";
export { type PickTies, tiesOf } from "./ties.js";
export * from "./types.js";
