export {
  type CladeComparison,
  type ComparedMethod,
  type Comparison,
  type ComparisonRequest,
  comparedMethods,
  compareMethods,
} from "./comparison.js";
export {
  type Mixing,
  mixingBound,
  type RankedSets,
  type Repulsion,
  type RepulsionRequest,
  rankSets,
  repulsion,
  trueMixing,
} from "./theory.js";
export {
  type SmallNode,
  smallTreeLimits,
  smallTreeNodes,
  type WorkedSet,
  workedSet,
} from "./worked.js";
