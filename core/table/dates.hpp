// Dates as people write them, and the calendar periods that they fall in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace phylodpp {

// Days since 1970-01-01.
using Day = std::int32_t;

// The days that a date may stand for, both included: 2020-06 is 30 days long. Empty if missing.
struct DateSpan {
  Day first = 0;
  Day last = -1;

  bool isMissing() const { return last < first; }
  bool operator==(const DateSpan& other) const = default;
};

enum class Period : std::uint8_t { year, month, week };

// A date's two readings. They differ only for the likes of 03/04/2020, and one that is impossible
// is missing.
struct DateReadings {
  DateSpan dayFirst;
  DateSpan monthFirst;
};

DateReadings readDate(std::string_view text);

// 2020-03-01, 2020-03, 2020-XX-XX, 2020, 2020.16, 1 Mar 2020, 25/03/2020 and the like. Nothing for
// other text, and for a date with two readings.
std::optional<DateSpan> parseDate(std::string_view text);

// The day that a number such as 2020.16 falls on. Missing unless the year has four digits.
DateSpan dayOfDecimalYear(double year);
// Of the middle of the span.
double decimalYear(DateSpan span);

// "2020-03-01"
std::string isoDate(Day day);
// "2020", "2020-03" or the ISO week "2020-W09". Empty where the span is not within one period.
std::string periodName(DateSpan span, Period period);

}  // namespace phylodpp
