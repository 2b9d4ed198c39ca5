// Tables as people save them: with titles, blank rows, R's row names, or no header.
#pragma once

#include <functional>
#include <memory>

#include "core/table/column.hpp"
#include "core/table/grid.hpp"

namespace phylodpp {

// The rows below a grid's header. Copies share the grid.
struct Table {
  std::shared_ptr<const Grid> grid;
  std::int32_t firstRow = 0;
  bool hasHeader = true;
  // Distinct and not empty: a column without a title is called "column 1" and so on.
  std::vector<std::string> columns;
  std::vector<std::string> notices;

  std::int32_t rowCount() const { return grid->rowCount() - firstRow; }
  std::int32_t columnCount() const { return static_cast<std::int32_t>(columns.size()); }
  std::string_view cell(std::int32_t row, std::int32_t column) const {
    return grid->cell(firstRow + row, column);
  }
  std::int32_t line(std::int32_t row) const { return grid->line(firstRow + row); }
  bool isUntitled(std::int32_t column) const;

  // With a value for each entry of `rows`, in which -1 stands for no row.
  Column column(std::int32_t index, SharedIndices rows) const;
};

// Says of a grid's row that it is surely no header, where the caller can tell.
using IsData = std::function<bool(std::int32_t row)>;

// Refuses an empty grid, and a row with more cells than the header.
Table findTable(std::shared_ptr<const Grid> grid, const IsData& isData = {});

// Whether this is a title that people give to a column of names.
bool isIdTitle(std::string_view title);

}  // namespace phylodpp
