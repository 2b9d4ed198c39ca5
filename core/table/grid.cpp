#include "core/table/grid.hpp"

#include <bit>
#include <cstring>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr std::int32_t mostLines = 3'000'000;
constexpr std::int64_t mostCells = 40'000'000;

// The first byte from `at` that may end a cell, a line or a row. Eight bytes at a time, so the text
// must end in padding.
std::size_t nextControl(const char* text, std::size_t at) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  for (std::uint64_t word = 0;; at += sizeof word) {
    std::memcpy(&word, text + at, sizeof word);
    const std::uint64_t marks = (word - ones * ('\r' + 1)) & ~word & (ones * 0x80);
    if (marks != 0) return at + std::countr_zero(marks) / 8;
  }
}

void checkCount(std::int64_t count, std::int64_t limit, std::string_view what) {
  if (count <= limit) return;
  throw InputError(Fault("too-large"), "The table is too large: the limit is ",
                   counted(limit, what), '.');
}

}  // namespace

void Grid::append(std::string_view rows) {
  Block& block = blocks_.emplace_back();
  block.text.resize(rows.size() + sizeof(std::uint64_t));
  rows.copy(block.text.data(), rows.size());

  struct RowEnd {
    std::size_t cell;
    std::int32_t nextLine;
  };
  std::vector<RowEnd> ends;
  std::vector<std::uint32_t> starts = {0};
  std::int32_t line = nextLine_;
  for (std::size_t at = 0; (at = nextControl(block.text.data(), at)) < rows.size(); ++at) {
    if (rows[at] == '\0' || rows[at] == '\r') starts.push_back(at + 1);
    if (rows[at] == '\n' || rows[at] == '\r') ++line;
    if (rows[at] == '\r') ends.push_back({starts.size() - 1, line});
  }
  checkCount(line - 1, mostLines, "line");
  checkCount(cellCount_ += std::ssize(starts) - 1, mostCells, "cell");
  block.cellStarts = starts;  // a copy has no spare room

  std::size_t first = 0;
  for (const RowEnd& end : ends) {
    rows_.push_back({block.text.data(), &block.cellStarts[first],
                     static_cast<std::int32_t>(end.cell - first), nextLine_});
    // QIIME 2 puts the columns' types below the header.
    const std::int32_t row = rowCount() - 1;
    if (extent(row) == 0 || cell(row, 0).starts_with("#q2:")) rows_.pop_back();
    first = end.cell;
    nextLine_ = end.nextLine;
  }
}

std::int32_t Grid::extent(std::int32_t row) const {
  std::int32_t cells = width(row);
  while (cells > 0 && cell(row, cells - 1).empty()) --cells;
  return cells;
}

std::string_view Grid::cell(std::int32_t row, std::int32_t column) const {
  const Row& cells = rows_[row];
  if (column >= cells.width) return {};
  const std::string_view written(cells.text + cells.cellStarts[column],
                                 cells.text + cells.cellStarts[column + 1] - 1);
  const std::string_view text = trimmed(written);
  // A CSV parser leaves the quotation marks on a cell that has a space before them.
  const bool isQuoted =
      written.starts_with(' ') && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return isQuoted ? trimmed(text.substr(1, text.size() - 2)) : text;
}

}  // namespace phylodpp
