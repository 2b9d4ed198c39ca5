#include "core/table/table.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/dictionary.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr std::int32_t previewRows = 60;

struct Header {
  std::int32_t row = -1;  // -1 for none
  bool lacksCorner = false;
  std::int32_t firstData = 0;
};

// Looks for the header in the first rows.
class HeaderSearch {
 public:
  HeaderSearch(const Grid& grid, const IsData& isData)
      : grid_(grid), isData_(isData), rows_(std::min(grid.rowCount(), previewRows)) {
    std::vector<std::int32_t> extents;
    std::ptrdiff_t most = 0;
    for (std::int32_t row = 0; row < rows_; ++row) {
      extents.push_back(grid.extent(row));
      const std::ptrdiff_t count = std::ranges::count(extents, extents.back());
      if (count >= most) usualExtent_ = extents.back();
      most = std::max(most, count);
    }
  }

  Header find() const {
    std::int32_t wide = 0;
    while (wide + 1 < rows_ && !isData(wide) && (!isWide(wide) || isTitle(wide))) ++wide;
    if (wide > 0 && resemblesData(wide)) {
      const bool isOneShort = grid_.width(wide - 1) == grid_.width(wide) - 1;
      if (isOneShort || grid_.extent(wide - 1) > 1) {
        return {wide - 1, isOneShort && grid_.mayLackCorner, wide};
      }
    }
    return isData(wide) ? Header{-1, false, wide} : Header{wide, false, wide + 1};
  }

 private:
  bool isData(std::int32_t row) const { return isData_ && isData_(row); }

  bool isWide(std::int32_t row) const {
    return row < rows_ && (grid_.extent(row) >= usualExtent_ || isData(row));
  }

  bool resemblesData(std::int32_t row) const {
    for (std::int32_t column = 0; column < grid_.width(row); ++column) {
      const std::string_view cell = grid_.cell(row, column);
      if (column > 0 && readNumber(cell).isNumber()) return true;
      for (std::int32_t below = row + 1; below < rows_ && !cell.empty(); ++below) {
        if (grid_.cell(below, column) == cell) return true;
      }
    }
    return isData(row);
  }

  bool blankFollows(std::int32_t row) const {
    return row + 1 < grid_.rowCount() && grid_.line(row + 1) > grid_.line(row) + 1;
  }

  // A title can be as wide as the table, if it holds the separator.
  bool isTitle(std::int32_t row) const {
    const bool standsApart =
        blankFollows(row) ? !blankFollows(row + 1) : grid_.cell(row, 0).starts_with("# ");
    return standsApart && isWide(row + 1) && !resemblesData(row + 1);
  }

  const Grid& grid_;
  const IsData& isData_;
  std::int32_t rows_;
  std::int32_t usualExtent_ = 0;
};

std::string defaultTitle(std::int32_t column) { return "column " + std::to_string(column + 1); }

}  // namespace

bool Table::isUntitled(std::int32_t column) const {
  return columns[column] == defaultTitle(column);
}

Column Table::column(std::int32_t index, SharedIndices rows) const {
  return {columns[index], [grid = grid, first = firstRow, index, rows = std::move(rows)] {
            return CellSource{grid->rowCount() - first,
                              [=](std::int32_t row) { return grid->cell(first + row, index); },
                              rows, [=](std::int32_t row) { return grid->line(first + row); }};
          }};
}

Table findTable(std::shared_ptr<const Grid> grid, const IsData& isData) {
  if (grid->rowCount() == 0) throw InputError(Fault("empty-file"), "The file is empty.");
  const Header header = HeaderSearch(*grid, isData).find();
  const bool hasHeader = header.row >= 0;
  const std::int32_t shift = header.lacksCorner ? 1 : 0;
  const std::int32_t titles = hasHeader ? grid->width(header.row) + shift : 0;
  std::int32_t width = hasHeader ? grid->extent(header.row) + shift : 0;
  forEachIn(header.firstData, grid->rowCount(), [&](std::int32_t row) {
    if (grid->width(row) > width) width = std::max(width, grid->extent(row));
    if (!hasHeader || width <= titles) return;
    throw InputError(Fault("too-many-cells", {{"line", grid->line(row)}}), "Line ",
                     std::to_string(grid->line(row)), " has ", grid->width(row),
                     " cells, but the header has ", titles,
                     ". A cell that holds the separator needs quotation marks around it.");
  });

  Table table{grid, header.firstData, hasHeader, std::vector<std::string>(width), {}};
  Dictionary taken;
  for (std::int32_t column = 0; column < width; ++column) {
    std::string& title = table.columns[column];
    if (hasHeader && column >= shift) title = grid->cell(header.row, column - shift);
    if (title.empty()) title = defaultTitle(column);
    while (taken.find(title) >= 0) title += " (" + defaultTitle(column) + ')';
    taken.add(title);
  }
  if (!hasHeader) table.notices.emplace_back("The table has no header: its columns are numbered.");
  if (const std::int32_t skipped = hasHeader ? header.row : header.firstData; skipped > 0) {
    table.notices.push_back(counted(skipped, "line") + " above the table left out.");
  }
  return table;
}

bool isIdTitle(std::string_view title) {
  constexpr std::array<std::string_view, 13> words = {
      "id",     "name",   "tip",       "label",  "leaf", "taxon",  "taxa",
      "strain", "sample", "accession", "genome", "otu",  "species"};
  if (title.starts_with('#')) title.remove_prefix(1);
  std::size_t letters = 0;
  while (letters < title.size() && isLower(lowerCase(title[letters]))) ++letters;
  return std::ranges::any_of(
      words, [&](std::string_view word) { return equalInAnyCase(title.substr(0, letters), word); });
}

}  // namespace phylodpp
