// What a person browsing a table asks of it.
#pragma once

#include <optional>

#include "core/table/column.hpp"

namespace phylodpp {

struct ValueCounts {
  std::vector<std::string> values;
  std::vector<std::int32_t> counts;
};

// The classes that have tips, the largest first, and of equal ones the earlier.
std::vector<std::int32_t> largestClasses(std::span<const std::int32_t> sizes, std::size_t most);

// The `most` commonest values among `tips`, or among all tips. Missing cells are left out.
ValueCounts commonestValues(const Column& column, std::size_t most,
                            std::optional<std::span<const TipIndex>> tips = {});

// The middle of each tip's date, or NaN. Throws as Column::dates does.
std::vector<double> decimalYears(const Column& column);

struct CellMatches {
  std::vector<TipIndex> tips;
  // For each of the tips, the first column that matches.
  std::vector<std::int32_t> columns;
};

// The tips, ascending, with a cell that holds `text` in any case and any encoding of accents.
CellMatches searchCells(std::span<const Column> columns, std::string_view text);

}  // namespace phylodpp
