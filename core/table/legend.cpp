#include "core/table/legend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/queries.hpp"

namespace phylodpp {
namespace {

constexpr std::size_t probedValues = 20'000;

// The least of a class's values lies above `above`, and at most at `upTo`.
using RoundCut = double (*)(double above, double upTo);

// Dividing whole numbers gives the double that is nearest to the decimal, and so prints short.
double timesPowerOfTen(double whole, int power) {
  return power < 0 ? whole / std::pow(10, -power) : whole * std::pow(10, power);
}

int powerOfTenIn(double number) {
  return static_cast<int>(std::floor(std::log10(std::abs(number))));
}

double roundNumber(double above, double upTo) {
  if (above < 0 && upTo >= 0) return 0;
  const int highest = powerOfTenIn(std::max(std::abs(above), std::abs(upTo)));
  for (int power = highest; power > highest - 15; --power) {
    const double middle = std::round(timesPowerOfTen(above / 2 + upTo / 2, -power));
    for (const double whole : {middle, middle + 1}) {
      const double cut = timesPowerOfTen(whole, power);
      if (cut > above && cut <= upTo) return cut;
    }
  }
  return upTo;
}

// The first day of a year if there is one, or else of a month.
double roundDay(double above, double upTo) {
  for (const Period period : {Period::year, Period::month}) {
    const auto last = static_cast<Day>(upTo);
    const Day start =
        parseDate(periodName({last, last}, period)).value_or(DateSpan{last, last}).first;
    if (start > above) return start;
  }
  return upTo;
}

// Ascending. Each lies within a quarter of a class of its quantile, and has values on both sides.
std::vector<double> cutsOf(std::span<const double> values, std::int32_t ranges, RoundCut round) {
  std::vector<double> probe;
  for (const double value : values) {
    if (std::isfinite(value)) probe.push_back(value);
  }
  if (probe.empty()) return {};
  const auto [least, greatest] = std::ranges::minmax(probe);
  const std::size_t stride = probe.size() / probedValues + 1;
  for (std::size_t at = 0; at < probe.size() / stride; ++at) probe[at] = probe[at * stride];
  probe.resize(probe.size() / stride);
  std::ranges::sort(probe);
  probe.front() = least;
  probe.back() = greatest;

  std::vector<double> cuts;
  auto rest = probe.begin();
  for (; ranges > 1 && *rest < greatest; --ranges) {
    const std::ptrdiff_t size = std::max<std::ptrdiff_t>(1, (probe.end() - rest) / ranges);
    const double above = rest[size - size / 4 - 1];
    // Where many values are equal, the cut goes after them, unless they are the last.
    const auto next = std::upper_bound(rest, probe.end(), above);
    const double before = next == probe.end() ? *(std::lower_bound(rest, next, above) - 1) : above;
    const double upTo = next == probe.end() ? greatest : std::max(*next, rest[size + size / 4]);
    cuts.push_back(round(before, upTo));
    rest = std::lower_bound(rest, probe.end(), cuts.back());
  }
  return cuts;
}

std::uint8_t rangeOf(std::span<const double> cuts, double value) {
  if (!std::isfinite(value)) return Legend::missing;
  return static_cast<std::uint8_t>(std::ranges::upper_bound(cuts, value) - cuts.begin());
}

// Counts the tips, and drops a class that has none.
Legend finished(Legend legend, TipIndex tips,
                const std::function<std::uint8_t(TipIndex)>& classOf) {
  std::array<std::int32_t, 256> sizes{};
  legend.classes.resize(tips);
  forEachIn(0, tips, [&](TipIndex tip) { ++sizes[legend.classes[tip] = classOf(tip)]; });
  legend.otherTips = sizes[Legend::other];
  legend.missingTips = sizes[Legend::missing];
  for (std::size_t index = legend.labels.size(); index-- > 0;) {
    if (sizes[index] > 0) {
      legend.sizes.insert(legend.sizes.begin(), sizes[index]);
      continue;
    }
    legend.labels.erase(legend.labels.begin() + static_cast<std::ptrdiff_t>(index));
    for (std::uint8_t& each : legend.classes) each -= each > index && each < Legend::other ? 1 : 0;
  }
  return legend;
}

// The distinct finite values, ascending, but no more than one beyond `most`.
std::vector<double> fewValues(std::span<const double> values, std::int32_t most) {
  std::vector<double> distinct;
  for (const double value : values) {
    const auto place = std::ranges::lower_bound(distinct, value);
    if (!std::isfinite(value) || (place != distinct.end() && *place == value)) continue;
    distinct.insert(place, value);
    if (std::ssize(distinct) > most) break;
  }
  return distinct;
}

// 100000 and not 1e+05.
std::string numberText(double number) {
  const bool isWhole = std::abs(number) < 1e15 && number == std::floor(number);
  return isWhole ? std::to_string(static_cast<std::int64_t>(number)) : concat(number);
}

Legend numberLegend(std::span<const double> values, std::int32_t most, std::int32_t ranges) {
  Legend legend;
  legend.ordered = true;
  std::vector<double> cuts = fewValues(values, most);
  if (std::ssize(cuts) <= most) {
    for (const double value : cuts) legend.labels.push_back(numberText(value));
    if (!cuts.empty()) cuts.erase(cuts.begin());
  } else {
    cuts = cutsOf(values, ranges, roundNumber);
    legend.labels.push_back("< " + numberText(cuts.front()));
    for (std::size_t at = 1; at < cuts.size(); ++at) {
      legend.labels.push_back(numberText(cuts[at - 1]) + " to < " + numberText(cuts[at]));
    }
    legend.labels.push_back("\u2265 " + numberText(cuts.back()));
  }
  return finished(std::move(legend), static_cast<TipIndex>(values.size()),
                  [&](TipIndex tip) { return rangeOf(cuts, values[tip]); });
}

// "2016" or "2016-03" for a whole year or month.
std::string spanText(DateSpan span) {
  if (span.first == span.last) return isoDate(span.first);
  for (const Period period : {Period::year, Period::month}) {
    if (parseDate(periodName(span, period)) == span) return periodName(span, period);
  }
  return isoDate(span.first) + " to " + isoDate(span.last);
}

Legend dateLegend(std::span<const DateSpan> dates, std::int32_t ranges) {
  std::vector<double> firsts;
  DateSpan whole = {std::numeric_limits<Day>::max(), std::numeric_limits<Day>::min()};
  for (const DateSpan span : dates) {
    if (span.isMissing()) continue;
    firsts.push_back(span.first);
    whole = {std::min(whole.first, span.first), std::max(whole.last, span.last)};
  }
  const std::vector<double> cuts = cutsOf(firsts, ranges, roundDay);
  Legend legend;
  legend.ordered = true;
  for (const double cut : cuts) {
    const auto day = static_cast<Day>(cut);
    legend.labels.push_back(spanText({std::exchange(whole.first, day), day - 1}));
  }
  legend.labels.push_back(spanText(whole));
  return finished(std::move(legend), static_cast<TipIndex>(dates.size()), [&](TipIndex tip) {
    if (dates[tip].isMissing()) return Legend::missing;
    const std::uint8_t range = rangeOf(cuts, dates[tip].first);
    return range == rangeOf(cuts, dates[tip].last) ? range : Legend::other;
  });
}

// A few dates stand in their order, and other values with the commonest first.
Legend valueLegend(const Column& column, std::int32_t most, std::span<const DateSpan> dates = {}) {
  const std::span<const std::int32_t> classes = column.classes();
  std::vector<std::int32_t> shown = largestClasses(column.classSizes(), most);
  if (!dates.empty()) {
    const auto dateOf = [&](std::int32_t index) {
      return dates[std::ranges::find(classes, index) - classes.begin()];
    };
    std::erase_if(shown, [&](std::int32_t index) { return dateOf(index).isMissing(); });
    std::vector<Day> firsts(column.classCount());
    for (const std::int32_t index : shown) firsts[index] = dateOf(index).first;
    for (auto next = shown.begin(); next != shown.end(); ++next) {
      const auto first = [&](std::int32_t index) { return firsts[index]; };
      std::iter_swap(next, std::ranges::min_element(next, shown.end(), {}, first));
    }
  }
  Legend legend;
  legend.ordered = !dates.empty();
  legend.others = column.classCount() - static_cast<std::int32_t>(shown.size());
  std::vector<std::uint8_t> placeOfClass(column.classCount(), Legend::other);
  for (const std::int32_t index : shown) {
    placeOfClass[index] = static_cast<std::uint8_t>(legend.labels.size());
    legend.labels.emplace_back(column.className(index));
  }
  return finished(std::move(legend), column.tipCount(), [&](TipIndex tip) {
    return classes[tip] == noClass ? Legend::missing : placeOfClass[classes[tip]];
  });
}

void checkCounts(std::int32_t most, std::int32_t ranges) {
  if (std::min(most, ranges) >= 2 && std::max(most, ranges) <= Legend::mostClasses) return;
  throw InputError(Fault("bad-option"), "A legend has from 2 to ", Legend::mostClasses,
                   " classes.");
}

}  // namespace

Legend legendOf(const Column& column, std::int32_t most, std::int32_t ranges) {
  checkCounts(most, ranges);
  const bool isFew = column.classCount() <= most;
  if (column.type() == ColumnType::date) {
    return isFew ? valueLegend(column, most, column.dates()) : dateLegend(column.dates(), ranges);
  }
  // Few numbers with words among them are names, such as the serotypes 1, 2 and 2a.
  const bool areNames = isFew && !column.notices().empty();
  if (column.type() != ColumnType::number || areNames) return valueLegend(column, most);
  return numberLegend(column.numbers(), most, ranges);
}

Legend legendOf(std::span<const double> values, std::int32_t ranges) {
  checkCounts(ranges, ranges);
  std::vector<double> rounded(values.begin(), values.end());
  forEachIn(0, static_cast<TipIndex>(values.size()), [&](TipIndex tip) {
    if (!std::isnormal(values[tip])) return;
    const int power = std::max(powerOfTenIn(values[tip]) - 5, -300);
    rounded[tip] = timesPowerOfTen(std::round(timesPowerOfTen(values[tip], -power)), power);
  });
  return numberLegend(rounded, ranges, ranges);
}

}  // namespace phylodpp
