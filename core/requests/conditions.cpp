#include "core/requests/conditions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/names.hpp"
#include "core/base/short_calls.hpp"
#include "core/requests/phrases.hpp"

namespace phylodpp {
namespace {

enum class Op { equal, unequal, below, atMost, above, atLeast };

constexpr std::array<std::string_view, 6> opNames{"=", "!=", "<", "<=", ">", ">="};
constexpr std::array<std::string_view, 6> opWords{"is",         "is not",   "is below",
                                                  "is at most", "is above", "is at least"};

Op opNamed(std::string_view op) {
  return op.empty() ? Op::equal : enumNamed<Op>(opNames, op, "comparison");
}

// A number is an interval of one point. NaN ends fail every comparison.
struct Interval {
  double first;
  double last;
};

Interval intervalOf(DateSpan span) {
  if (span.isMissing()) return {NAN, NAN};
  return {static_cast<double>(span.first), static_cast<double>(span.last)};
}

bool compares(Interval value, Op op, Interval limit) {
  switch (op) {
    case Op::below:
      return value.first < limit.first;
    case Op::atMost:
      return value.first <= limit.last;
    case Op::above:
      return value.last > limit.last;
    case Op::atLeast:
      return value.last >= limit.first;
    default:
      return value.first <= limit.last && value.last >= limit.first;
  }
}

TipFlags flagsWhere(TipIndex tips, const auto& passes) {
  TipFlags flags(tips);
  forEachIn(0, tips, [&](TipIndex tip) { flags[tip] = passes(tip) ? 1 : 0; });
  return flags;
}

[[noreturn]] void refuseValue(const Column& column, std::string_view value,
                              std::string_view wanted) {
  throw InputError(Fault("bad-value", {{"column", column.name()}, {"value", value}}),
                   inQuotes(value), " cannot be compared with the column ", inQuotes(column.name()),
                   ". Give ", wanted, ".");
}

TipFlags testNumbers(const Column& column, Op op, std::string_view value) {
  const std::span<const double> numbers = column.numbers();
  const std::optional<double> limit = parseNumber(value);
  if (!limit) refuseValue(column, value, "a number such as 0.5");
  return flagsWhere(column.tipCount(), [&](TipIndex tip) {
    return compares({numbers[tip], numbers[tip]}, op, {*limit, *limit});
  });
}

std::string folded(std::string_view text, std::string_view dropped = {}) {
  std::string plain;
  for (const char letter : text) {
    if (dropped.find(letter) == std::string_view::npos)
      plain += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return plain;
}

TipFlags testWords(const Column& column, std::string_view value) {
  const std::string wanted = folded(value);
  TipFlags ofClass(column.classCount());
  for (std::int32_t index = 0; index < column.classCount(); ++index)
    ofClass[index] = folded(column.className(index)) == wanted ? 1 : 0;
  if (const std::int32_t exact = column.findClass(value); exact != noClass) ofClass[exact] = 1;
  const std::span<const std::int32_t> classes = column.classes();
  return flagsWhere(column.tipCount(),
                    [&](TipIndex tip) { return classes[tip] != noClass && ofClass[classes[tip]]; });
}

TipFlags testAsWritten(const Column& column, std::string_view value) {
  const std::int32_t wanted = column.findClass(value);
  const std::span<const std::int32_t> classes = column.classes();
  return flagsWhere(column.tipCount(), [&](TipIndex tip) {
    return classes[tip] == wanted && (wanted != noClass || column.text(tip) == value);
  });
}

TipFlags testValue(const Column& column, const Condition& condition, std::string_view value) {
  if (condition.op.empty()) return testAsWritten(column, value);
  const Op op = opNamed(condition.op);
  const bool isOrder = op != Op::equal && op != Op::unequal;
  const bool isNumber = parseNumber(value).has_value();
  const bool isDate = parseDate(value).has_value();
  const ColumnType type = column.type();
  // A column of decimal years is one of numbers, until it is compared with a date.
  if (type == ColumnType::date ? isDate || isOrder
                               : type == ColumnType::number && isDate && !isNumber)
    return testDates(column, condition.op, value);
  if (isOrder || (type == ColumnType::number && isNumber)) return testNumbers(column, op, value);
  return testWords(column, value);
}

// The value that was probably meant, or else those that there are.
std::string hintAt(const Column& column, std::string_view value) {
  const std::string wanted = folded(value, " _-");
  std::vector<std::string> values;
  for (std::int32_t index = 0; index < column.classCount(); ++index) {
    const std::string_view name = column.className(index);
    if (folded(name, " _-") == wanted) return concat("Did you mean ", inQuotes(name), "?");
    values.push_back(inQuotes(name));
  }
  return values.empty() ? "The column is empty."
                        : concat("Its values are ", listed(values, 20), ".");
}

}  // namespace

TipFlags testDates(const Column& column, std::string_view op, std::string_view date) {
  const std::optional<DateSpan> limit = parseDate(date);
  if (!limit) refuseValue(column, date, "a date such as 2021, 2021-03 or 2021-03-15");
  const std::span<const DateSpan> dates = column.dates();
  const Op comparison = opNamed(op);
  return flagsWhere(column.tipCount(), [&](TipIndex tip) {
    return compares(intervalOf(dates[tip]), comparison, intervalOf(*limit));
  });
}

Tested test(const Column& column, const Condition& condition) {
  const Op op = opNamed(condition.op);
  const bool isOrder = op != Op::equal && op != Op::unequal;
  if (condition.values.empty() || (isOrder && condition.values.size() > 1)) {
    throw InputError(Fault("bad-value", {{"column", column.name()}}), "The test of ",
                     inQuotes(column.name()), " needs ",
                     isOrder ? "exactly one value." : "a value.");
  }
  Tested tested{TipFlags(column.tipCount()), {}};
  for (const std::string& value : condition.values) {
    const TipFlags matches = testValue(column, condition, value);
    if (!isOrder && std::ranges::find(matches, 1) == matches.end()) {
      tested.misses.push_back(concat("no tip has ", inQuotes(value), " in the column ",
                                     inQuotes(column.name()), ". ", hintAt(column, value)));
    }
    std::ranges::transform(tested.passes, matches, tested.passes.begin(), std::bit_or());
  }
  if (op != Op::unequal) return tested;
  tested.passes = flagsWhere(column.tipCount(), [&](TipIndex tip) {
    return tested.passes[tip] == 0 && !column.isMissing(tip);
  });
  return tested;
}

std::string describe(const Condition& condition) {
  const Op op = opNamed(condition.op);
  std::string values;
  for (const std::string& value : condition.values) {
    const bool isPlain = parseNumber(value) || parseDate(value);
    values += concat(values.empty() ? "" : " or ", isPlain ? value : inQuotes(value));
  }
  return concat(inQuotes(condition.column), " ", opWords[static_cast<std::size_t>(op)], " ",
                values);
}

}  // namespace phylodpp
