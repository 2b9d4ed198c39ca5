export type { Content } from "./content.js";
export { type Metadata, numberColumn, textColumn, treeMetadata } from "./metadata.js";
export {
  type Clade,
  describeUnmatched,
  distinctNames,
  findClade,
  type MatchedNames,
  matchEachName,
  matchNames,
  type UnmatchedName,
} from "./names.js";
export { readMetadata } from "./read-metadata.js";
export { type ReadTreeOptions, readTree, treeOptions } from "./read-tree.js";
export { readTable, type Table } from "./table.js";
export { readTipList } from "./tip-list.js";
