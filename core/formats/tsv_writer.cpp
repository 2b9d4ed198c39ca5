#include "core/formats/tsv_writer.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

void appendCell(std::string& text, std::string_view cell) {
  const bool quoted =
      std::ranges::any_of(cell, [](char byte) { return byte == '\t' || byte == '"'; });
  if (quoted) text += '"';
  if (cell.substr(0, 1).find_first_of("=+-@\t") == 0) text += '\'';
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

std::size_t rowCount(const TsvColumn& column) { return column.tips.size() + column.numbers.size(); }

}  // namespace

std::string writeTsv(const Tree& tree, const DistinctNames& names,
                     std::span<const TsvColumn> columns) {
  std::string text;
  if (columns.empty()) return text;
  for (const TsvColumn& column : columns) {
    if (rowCount(column) != rowCount(columns[0])) {
      throw InputError("The column ", inQuotes(column.title), " has ", rowCount(column),
                       " rows, not ", rowCount(columns[0]), '.');
    }
    checkTips(tree, column.tips);
    appendCell(text, column.title);
    text += '\t';
  }
  text.back() = '\n';
  forEachIn(0, rowCount(columns[0]), [&](std::int32_t row) {
    for (const TsvColumn& column : columns) {
      if (column.tips.empty()) {
        appendCell(text, column.numbers[row]);
      } else {
        appendCell(text, names.of(tree, column.tips[row]));
      }
      text += '\t';
    }
    text.back() = '\n';
  });
  return text;
}

}  // namespace phylodpp
