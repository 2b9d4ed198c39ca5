#include "core/table/grid.hpp"

#include <bit>
#include <cstring>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr std::int32_t mostLines = 3'000'000;
constexpr std::int64_t mostCells = 40'000'000;

constexpr std::int32_t cellsInRun = 8;
constexpr std::size_t padding = sizeof(std::uint64_t);

// The first byte from `text` that is at most `highest`. It reads eight bytes at a time, so the text
// must end in padding.
const char* findUpTo(const char* text, char highest) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  for (std::uint64_t word = 0;; text += sizeof word) {
    std::memcpy(&word, text, sizeof word);
    const std::uint64_t marks = (word - ones * (highest + 1)) & ~word & (ones * 0x80);
    if (marks != 0) return text + std::countr_zero(marks) / 8;
  }
}

void checkCount(std::int64_t count, std::int64_t limit, std::string_view what) {
  if (count <= limit) return;
  throw InputError(Fault("too-large"), "The table is too large: the limit is ",
                   counted(limit, what), '.');
}

}  // namespace

void Grid::append(std::string_view rows) {
  std::string& block = blocks_.emplace_back(rows.size() + padding, '\0');
  rows.copy(block.data(), rows.size());
  for (const char* at = block.data(); at < block.data() + rows.size();) {
    Row row{static_cast<std::int32_t>(runs_.size()), 0, nextLine_++};
    for (bool isLast = false; !isLast; ++at, ++row.width) {
      if (row.width % cellsInRun == 0) runs_.push_back(at);
      for (at = findUpTo(at, '\r'); *at != '\0' && *at != '\r'; at = findUpTo(at + 1, '\r')) {
        if (*at == '\n') ++nextLine_;
      }
      isLast = *at == '\r' || at == block.data() + rows.size();
    }
    block[at - 1 - block.data()] = '\0';
    checkCount(nextLine_ - 1, mostLines, "line");
    checkCount(cellCount_ += row.width, mostCells, "cell");
    rows_.push_back(row);
    const std::string_view first = cell(rowCount() - 1, 0);
    const bool isTypeRow = first.starts_with("#q2:");
    hadTypeRow_ |= isTypeRow;
    if (isTypeRow || (first.empty() && extent(rowCount() - 1) == 0)) rows_.pop_back();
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
  const char* start = runs_[cells.firstRun + column / cellsInRun];
  for (std::int32_t skip = column % cellsInRun; skip > 0; --skip) start = findUpTo(start, '\0') + 1;
  const std::string_view written(start, findUpTo(start, '\0'));
  const std::string_view text = trimmed(written);
  // A CSV parser leaves the quotation marks on a cell that has a space before them.
  const bool isQuoted =
      written.starts_with(' ') && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return isQuoted ? trimmed(text.substr(1, text.size() - 2)) : text;
}

}  // namespace phylodpp
