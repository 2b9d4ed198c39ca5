#include "core/table/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "core/table/cell_values.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

namespace calendar = std::chrono;

// A month or day that the date leaves open, and one that cannot be read.
constexpr int unknown = 0;
constexpr int unreadable = 99;

constexpr std::array<std::string_view, 12> monthNames = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

calendar::year_month_day dateOf(int year, int month, int day) {
  return calendar::year(year) / month / day;
}

calendar::year_month_day dateOf(Day day) { return calendar::sys_days(calendar::days(day)); }

Day dayOf(calendar::year_month_day date) {
  return static_cast<Day>(calendar::sys_days(date).time_since_epoch().count());
}

int yearOf(Day day) { return static_cast<int>(dateOf(day).year()); }
Day newYear(int year) { return dayOf(dateOf(year, 1, 1)); }

DateSpan spanOf(int year, int month, int day) {
  if (year < 1000 || month > 12 || day > 31) return {};
  if (month == unknown) return {newYear(year), newYear(year + 1) - 1};
  const calendar::year_month_day first = dateOf(year, month, std::max(day, 1));
  if (!first.ok()) return {};
  return {dayOf(first), day == unknown ? dayOf(first + calendar::months(1)) - 1 : dayOf(first)};
}

int yearIn(std::string_view part) { return part.size() == 4 ? wholeNumber(part).value_or(0) : 0; }

int dayIn(std::string_view part) {
  if (part.empty() || equalInAnyCase(part, "xx") || part == "??") return unknown;
  return part.size() <= 2 ? wholeNumber(part).value_or(unreadable) : unreadable;
}

int monthIn(std::string_view part) {
  if (part.size() < 3) return dayIn(part);
  for (int month = 0; month < 12; ++month) {
    if (equalInAnyCase(part, monthNames[month].substr(0, part.size()))) return month + 1;
  }
  return unreadable;
}

// 2020-03-01T12:30:00Z and 1/3/2020 12:30 are the days that they name.
std::string_view withoutTime(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return text;
  const std::size_t start = text.find_last_of("T ", colon);
  const bool isTime = start != std::string_view::npos && colon - start <= 3 &&
                      wholeNumber(text.substr(start + 1, colon - start - 1));
  return isTime ? text.substr(0, start) : text;
}

DateReadings oneReading(DateSpan span) { return {span, span}; }

DateSpan spanOfNumber(std::string_view text, double number) {
  const std::optional<std::int32_t> whole = wholeNumber(text);
  if (whole && text.size() == 8) return spanOf(*whole / 10000, *whole / 100 % 100, *whole % 100);
  if (whole) return spanOf(yearIn(text), unknown, unknown);
  return text.find_first_of(".,") == 4 ? dayOfDecimalYear(number) : DateSpan{};
}

std::string padded(int number) { return (number < 10 ? "0" : "") + std::to_string(number); }

std::string periodOf(Day day, Period period) {
  if (period == Period::year) return std::to_string(yearOf(day));
  if (period == Period::month) {
    const auto month = static_cast<unsigned>(dateOf(day).month());
    return std::to_string(yearOf(day)) + '-' + padded(static_cast<int>(month));
  }
  // An ISO week belongs to the year of its Thursday.
  const calendar::weekday weekday(calendar::sys_days{calendar::days(day)});
  const Day thursday = day + 4 - static_cast<Day>(weekday.iso_encoding());
  const int year = yearOf(thursday);
  return std::to_string(year) + "-W" + padded((thursday - newYear(year)) / 7 + 1);
}

}  // namespace

DateReadings readDate(std::string_view text) {
  if (const auto number = parseNumber(text)) return oneReading(spanOfNumber(text, *number));
  constexpr std::string_view separators = "-/., ";
  std::array<std::string_view, 3> parts;
  std::size_t count = 0;
  for (text = withoutTime(text); !text.empty(); ++count) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (count == parts.size() || end == 0) return {};
    parts[count] = text.substr(0, end);
    text.remove_prefix(std::min(text.find_first_not_of(separators, end), text.size()));
  }
  if (count < 2) return {};
  const auto [first, second, third] = parts;
  if (yearIn(first) > 0) return oneReading(spanOf(yearIn(first), monthIn(second), dayIn(third)));
  if (count == 2) return oneReading(spanOf(yearIn(second), monthIn(first), unknown));
  const DateSpan dayFirst = spanOf(yearIn(third), monthIn(second), dayIn(first));
  const DateSpan monthFirst = spanOf(yearIn(third), monthIn(first), dayIn(second));
  // A month in words says nothing about the order of other dates.
  if (second.size() > 2) return oneReading(dayFirst);
  if (first.size() > 2) return oneReading(monthFirst);
  return {dayFirst, monthFirst};
}

std::optional<DateSpan> parseDate(std::string_view text) {
  const auto [dayFirst, monthFirst] = readDate(trimmed(text));
  if (dayFirst.isMissing() && monthFirst.isMissing()) return std::nullopt;
  if (dayFirst.isMissing()) return monthFirst;
  if (monthFirst.isMissing() || monthFirst == dayFirst) return dayFirst;
  return std::nullopt;
}

DateSpan dayOfDecimalYear(double year) {
  if (!(year >= 1000 && year < 10000)) return {};
  const auto whole = static_cast<int>(year);
  const Day length = newYear(whole + 1) - newYear(whole);
  const Day day = newYear(whole) + static_cast<Day>((year - whole) * length);
  return {day, day};
}

double decimalYear(DateSpan span) {
  const double middle = (span.first + span.last + 1) / 2.0;
  const int year = yearOf(static_cast<Day>(std::floor(middle)));
  return year + (middle - newYear(year)) / (newYear(year + 1) - newYear(year));
}

std::string isoDate(Day day) {
  const auto ofMonth = static_cast<unsigned>(dateOf(day).day());
  return periodOf(day, Period::month) + '-' + padded(static_cast<int>(ofMonth));
}

std::string periodName(DateSpan span, Period period) {
  if (span.isMissing()) return {};
  const std::string name = periodOf(span.first, period);
  return span.first == span.last || name == periodOf(span.last, period) ? name : std::string();
}

}  // namespace phylodpp
