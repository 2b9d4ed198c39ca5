import { type TableContent, withGrid } from "../table/grid.js";
import { once, ownedBy } from "../table/handles.js";
import { type Tree, withTree } from "../tree.js";
import { type Metadata, metadataOf, tableOf } from "./metadata.js";
import { withSuggestions } from "./names.js";

/** Reads a table with a row for each tip. The tips' names may be in any column. */
export async function readMetadata(tree: Tree, content: TableContent): Promise<Metadata> {
  const core = withTree(tree, (held) => held);
  const joined = await withGrid(core, content, (grid) => core.joinGrid(tableOf(tree), grid));
  const metadata = metadataOf(tree, core.joinedTable(joined), core.joinedNotices(joined));
  ownedBy(metadata, joined);
  metadata.idColumn = core.joinedIdColumn(joined);
  // Each of these can have a million entries, which few callers want.
  const unmatched = once(() => withSuggestions(tree, core.joinedUnmatched(joined)));
  return Object.defineProperties(metadata, {
    rowOfTip: { get: once(() => core.joinedRows(joined)), enumerable: true },
    unmatched: { get: unmatched, enumerable: true },
  });
}
