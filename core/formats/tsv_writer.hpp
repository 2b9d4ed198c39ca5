#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tree/distinct_names.hpp"

namespace phylodpp {

// Holds either tips, which are written by name, or numbers, of which NaN is written as NA.
struct TsvColumn {
  std::string title;
  std::vector<TipIndex> tips;
  std::vector<double> numbers;
};

// A header, then the rows. Text that a spreadsheet would take for a formula gets an apostrophe.
std::string writeTsv(const Tree& tree, const DistinctNames& names,
                     std::span<const TsvColumn> columns);

}  // namespace phylodpp
