#include "core/formats/tsv_writer.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/cell_values.hpp"

namespace phylodpp {
namespace {

constexpr std::size_t longestNumber = 25;

// A signed number, such as -1e5, is safe as it is, and so is a dash for a missing value.
bool looksLikeFormula(std::string_view cell) {
  if (cell.empty()) return false;
  const bool isSigned = cell[0] == '+' || cell[0] == '-';
  if (isSigned) return cell.size() > 1 && !readNumber(cell).isNumber();
  return cell[0] == '=' || cell[0] == '@' || cell[0] == '\t' || cell[0] == '\r';
}

void appendCell(std::string& text, std::string_view cell) {
  const bool quoted = std::ranges::any_of(
      cell, [](char byte) { return byte == '"' || (byte >= '\t' && byte <= '\r'); });
  if (quoted) text += '"';
  if (looksLikeFormula(cell)) text += '\'';
  if (!quoted) {
    text += cell;
    return;
  }
  for (const char byte : cell) {
    text += byte;
    if (byte == '"') text += byte;
  }
  text += '"';
}

void appendCell(std::string& text, double number) {
  if (std::isnan(number)) {
    text += "NA";
  } else if (std::abs(number) < 1e15 && number == std::floor(number)) {
    text += std::to_string(static_cast<std::int64_t>(number));
  } else {
    appendNumber(text, number);
  }
}

std::size_t rowCount(const TsvColumn& column) {
  return std::ranges::count(column.texts, 0) + column.numbers.size();
}

}  // namespace

std::string writeTsv(std::span<const TsvColumn> columns) {
  std::string text;
  if (columns.empty()) return text;
  const std::size_t rows = rowCount(columns[0]);
  std::vector<const char*> nextCells;
  std::size_t size = 0;
  for (const TsvColumn& column : columns) {
    if (rowCount(column) != rows) {
      throw InputError("The column ", inQuotes(column.title), " has ", rowCount(column),
                       " rows, not ", rows, '.');
    }
    appendCell(text, column.title);
    text += '\t';
    nextCells.push_back(reinterpret_cast<const char*>(column.texts.data()));
    size += column.texts.size() + longestNumber * column.numbers.size();
  }
  text.back() = '\n';
  text.reserve(text.size() + size);
  forEachIn(0, rows, [&](std::int32_t row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].texts.empty()) {
        appendCell(text, columns[column].numbers[row]);
      } else {
        const std::string_view cell = nextCells[column];
        nextCells[column] += cell.size() + 1;
        appendCell(text, cell);
      }
      text += '\t';
    }
    text.back() = '\n';
  });
  return text;
}

}  // namespace phylodpp
