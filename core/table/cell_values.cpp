#include "core/table/cell_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

// What spreadsheets and word processors put for a minus, a space and an apostrophe.
constexpr std::array<std::pair<std::string_view, char>, 5> typographicMarks = {
    {{"\u2212", '-'}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\u2009", ' '}, {"\u2019", '\''}}};

std::string withPlainMarks(std::string_view cell) {
  std::string text(cell);
  for (const auto& [mark, plain] : typographicMarks) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
      text.replace(at, mark.size(), 1, plain);
    }
  }
  return text;
}

double readPlain(std::string_view text, char decimalMark) {
  constexpr auto format = fast_float::chars_format::general |
                          fast_float::chars_format::allow_leading_plus |
                          fast_float::chars_format::no_infnan;
  double number = 0;
  const char* start = std::to_address(text.begin());
  const char* end = start + text.size();
  const auto read = fast_float::from_chars_advanced(start, end, number,
                                                    fast_float::parse_options(format, decimalMark));
  return read.ptr == end && !text.empty() && std::isfinite(number) ? number : noNumber;
}

// The thousands may be set off by a space, an apostrophe or the other mark.
double readWith(std::string_view text, char decimalMark) {
  const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const auto digitsFrom = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
  };
  const auto startsGroup = [&](std::size_t at) {
    return at < text.size() && text[at] != decimalMark &&
           std::string_view("., '").find(text[at]) != std::string_view::npos &&
           digitsFrom(at + 1) == 3;
  };
  std::size_t at = start + digitsFrom(start);
  if (at == start || at > start + 3 || text[start] == '0' || !startsGroup(at)) {
    return readPlain(text, decimalMark);
  }
  std::string joined(text.substr(0, at));
  for (; startsGroup(at); at += 4) joined += text.substr(at + 1, 3);
  return readPlain(joined.append(text.substr(at)), decimalMark);
}

bool hasTwoValues(NumberReadings readings) {
  return readings.withPoint < readings.withComma || readings.withPoint > readings.withComma;
}

}  // namespace

bool isMissingCell(std::string_view cell) {
  constexpr std::array<std::string_view, 10> marks = {"",     "na",   "n/a", "#n/a", "nan",
                                                      "null", "none", "?",   "-",    "."};
  if (cell.size() > 4) return cell == "XXXX-XX-XX";
  return std::ranges::any_of(marks, [&](auto mark) { return equalInAnyCase(cell, mark); });
}

bool NumberReadings::isNumber() const { return !std::isnan(withPoint) || !std::isnan(withComma); }

NumberReadings readNumber(std::string_view cell) {
  if (cell.empty() || isLower(lowerCase(cell[0]))) return {noNumber, noNumber};
  std::string plain;
  if (!isAscii(cell)) cell = plain = withPlainMarks(cell);
  if (cell.ends_with('%')) cell = trimmed(cell.substr(0, cell.size() - 1));
  const double withPoint = readWith(cell, '.');
  const bool hasMark = cell.find_first_of(".,") != std::string_view::npos;
  return {withPoint, hasMark ? readWith(cell, ',') : withPoint};
}

std::optional<double> parseNumber(std::string_view text) {
  const NumberReadings readings = readNumber(trimmed(text));
  const bool isAmbiguous = hasTwoValues(readings) && text.find(',') != std::string_view::npos;
  if (!readings.isNumber() || isAmbiguous) return std::nullopt;
  return std::isnan(readings.withPoint) ? readings.withComma : readings.withPoint;
}

std::vector<double> settleNumbers(std::span<const std::string_view> cells,
                                  const PlaceOfCell& placeOf) {
  std::vector<double> numbers(cells.size());
  std::vector<std::int32_t> unsettled;
  bool sawPoint = false;
  bool sawComma = false;
  forEachIn(0, static_cast<std::int32_t>(cells.size()), [&](std::int32_t at) {
    const NumberReadings readings = readNumber(cells[at]);
    const bool needsComma = std::isnan(readings.withPoint) && readings.isNumber();
    numbers[at] = needsComma ? readings.withComma : readings.withPoint;
    sawComma |= needsComma;
    sawPoint |= std::isnan(readings.withComma) && readings.isNumber();
    if (hasTwoValues(readings)) unsettled.push_back(at);
  });
  for (const std::int32_t at : unsettled) {
    const NumberReadings readings = readNumber(cells[at]);
    const bool hasComma = cells[at].find(',') != std::string_view::npos;
    if (hasComma ? sawPoint == sawComma : sawComma) {
      throw InputError(Fault("ambiguous-number", {{"cell", cells[at]}}), placeOf(at), ": ",
                       inQuotes(cells[at]), " could be ", readings.withPoint, " or ",
                       readings.withComma, ". Write decimal points, and no thousands separators.");
    }
    if (sawComma) numbers[at] = readings.withComma;
  }
  return numbers;
}

}  // namespace phylodpp
