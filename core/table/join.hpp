// Joining a table's rows to a tree's tips.
#pragma once

#include "core/table/table.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp {

struct JoinedTable {
  TipTable table;
  // The title of the column that names the tips.
  std::string idColumn;
  // For each tip its row below the header, or -1.
  SharedIndices rowOfTip;
  // The names that match no tip, without repeats.
  std::vector<std::string> unmatched;
  std::vector<std::string> notices;
};

// The column that matches the most tips holds their names. Refuses a table without one, and two
// different rows for one tip.
JoinedTable joinTable(const TipTable& ofTree, const std::shared_ptr<const Grid>& grid);

// For a list that is kept as a table: the title of its column of names, which may be empty, and
// then the names. Nothing where no column names a tip.
std::vector<std::string> namesInGrid(const NameIndex& index,
                                     const std::shared_ptr<const Grid>& grid);

}  // namespace phylodpp
