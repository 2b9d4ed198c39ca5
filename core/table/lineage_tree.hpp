// A taxonomy as a table: a column of lineages such as GTDB's, or a column for each rank.
#pragma once

#include "core/formats/tree_file.hpp"
#include "core/table/column.hpp"
#include "core/table/grid.hpp"

namespace phylodpp {

struct LineageTree {
  TreeFile file;
  // The table's columns other than the names, with those of the lineage first.
  std::vector<Column> columns;
};

// The tree has no lengths. Throws "not-a-tree" where the table holds no lineages.
LineageTree readLineageTree(const std::shared_ptr<const Grid>& grid, const TreeChoice& choice = {});

}  // namespace phylodpp
