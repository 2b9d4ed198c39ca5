#include "core/table/queries.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/short_calls.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {

std::vector<std::int32_t> largestClasses(std::span<const std::int32_t> sizes, std::size_t most) {
  std::vector<std::int32_t> classes;
  for (std::int32_t index = 0; index < std::ssize(sizes); ++index) {
    if (sizes[index] > 0) classes.push_back(index);
  }
  most = std::min(most, classes.size());
  std::ranges::partial_sort(classes, classes.begin() + static_cast<std::ptrdiff_t>(most), {},
                            [&](std::int32_t index) { return std::pair(-sizes[index], index); });
  classes.resize(most);
  return classes;
}

ValueCounts commonestValues(const Column& column, std::size_t most,
                            std::optional<std::span<const TipIndex>> tips) {
  std::vector<std::int32_t> sizes(column.classSizes().begin(), column.classSizes().end());
  if (tips) {
    std::ranges::fill(sizes, 0);
    for (const TipIndex tip : *tips) {
      if (!column.isMissing(tip)) ++sizes[column.classOf(tip)];
    }
  }
  ValueCounts found;
  for (const std::int32_t index : largestClasses(sizes, most)) {
    found.values.emplace_back(column.className(index));
    found.counts.push_back(sizes[index]);
  }
  return found;
}

std::vector<double> decimalYears(const Column& column) {
  const std::span<const DateSpan> dates = column.dates();
  const std::span<const double> numbers =
      column.type() == ColumnType::number ? column.numbers() : std::span<const double>();
  std::vector<double> years(dates.size(), NAN);
  forEachIn(0, column.tipCount(), [&](TipIndex tip) {
    if (dates[tip].isMissing()) return;
    // A decimal year is finer than its day.
    const bool isDecimal = !numbers.empty() && dayOfDecimalYear(numbers[tip]) == dates[tip];
    years[tip] = isDecimal ? numbers[tip] : decimalYear(dates[tip]);
  });
  return years;
}

CellMatches searchCells(std::span<const Column> columns, std::string_view text) {
  CellMatches found;
  const std::string wanted = respelled(respelled(text, Spelling::composed), Spelling::lowerCase);
  if (columns.empty() || wanted.empty()) return found;
  const bool isPlain = isAscii(wanted);
  std::vector<std::int32_t> columnOfTip(columns[0].tipCount(), -1);
  forEachBackIn(0, static_cast<std::int32_t>(columns.size()), [&](std::int32_t at) {
    const Column& column = columns[at];
    std::vector<bool> isMatch(column.classCount());
    forEachIn(0, column.classCount(), [&](std::int32_t index) {
      const std::string_view name = column.className(index);
      isMatch[index] = isPlain ? containsInAnyCase(name, wanted)
                               : containsInAnyCase(respelled(name, Spelling::lowerCase), wanted);
    });
    const std::span<const std::int32_t> classes = column.classes();
    forEachIn(0, column.tipCount(), [&](TipIndex tip) {
      if (classes[tip] != noClass && isMatch[classes[tip]]) columnOfTip[tip] = at;
    });
  });
  for (TipIndex tip = 0; tip < std::ssize(columnOfTip); ++tip) {
    if (columnOfTip[tip] < 0) continue;
    found.tips.push_back(tip);
    found.columns.push_back(columnOfTip[tip]);
  }
  return found;
}

}  // namespace phylodpp
