#include "core/table/column.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/dictionary.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();
// Fewer values than this are classes even if none repeats.
constexpr std::int32_t fewestTexts = 20;

// A column's distinct values. Each is read once, however many tips have it.
struct Classes {
  explicit Classes(const CellSource& source);

  Dictionary spellings;
  std::deque<std::string> composedSpellings;
  std::vector<std::int32_t> ofSpelling;
  std::vector<std::int32_t> ofTip;
  std::vector<std::string_view> names;
  std::vector<std::int32_t> sizes;
  std::vector<TipIndex> firstTips;

 private:
  std::int32_t addComposed(std::string_view text);
};

Classes::Classes(const CellSource& source) : ofTip(*source.cellOfTip) {
  const auto tips = static_cast<TipIndex>(ofTip.size());
  // The cells are read in their own order, which in a large file is much quicker than the tips'.
  std::vector<std::int32_t> spellingOfCell(source.cellCount, -1);
  forEachIn(0, tips, [&](TipIndex tip) {
    if (ofTip[tip] >= 0) spellingOfCell[ofTip[tip]] = 0;
  });
  forEachIn(0, source.cellCount, [&](std::int32_t cell) {
    if (spellingOfCell[cell] < 0) return;
    const std::string_view text = source.text(cell);
    spellingOfCell[cell] = isMissingCell(text) ? -1 : spellings.add(text);
  });
  std::vector<std::int32_t> composed(spellings.size());
  forEachIn(0, spellings.size(), [&](std::int32_t at) {
    composed[at] = isAscii(spellings.text(at)) ? at : addComposed(spellings.text(at));
  });
  ofSpelling.assign(spellings.size(), noClass);
  forEachIn(0, tips, [&](TipIndex tip) {
    const std::int32_t spelling = ofTip[tip] < 0 ? -1 : spellingOfCell[ofTip[tip]];
    ofTip[tip] = noClass;
    if (spelling < 0) return;
    std::int32_t& index = ofSpelling[composed[spelling]];
    if (index == noClass) {
      index = static_cast<std::int32_t>(names.size());
      names.push_back(spellings.text(composed[spelling]));
      sizes.push_back(0);
      firstTips.push_back(tip);
    }
    ++sizes[ofTip[tip] = index];
  });
}

std::int32_t Classes::addComposed(std::string_view text) {
  std::string composed = respelled(text, Spelling::composed);
  return spellings.add(composed == text ? text
                                        : composedSpellings.emplace_back(std::move(composed)));
}

bool isDate(DateReadings readings) {
  return !readings.dayFirst.isMissing() || !readings.monthFirst.isMissing();
}

// How many tips have a cell of each kind. A year is both a number and a date.
struct Census {
  explicit Census(const Classes& classes) {
    forEachIn(0, static_cast<std::int32_t>(classes.names.size()), [&](std::int32_t at) {
      filled += classes.sizes[at];
      if (readNumber(classes.names[at]).isNumber()) numbers += classes.sizes[at];
      if (isDate(readDate(classes.names[at]))) dates += classes.sizes[at];
    });
  }

  bool isMost(std::int64_t count) const { return 2 * count > filled || filled == 0; }

  std::int64_t filled = 0;
  std::int64_t numbers = 0;
  std::int64_t dates = 0;
};

template <typename Value>
std::vector<Value> byTip(const Classes& classes, const std::vector<Value>& ofClass, Value missing) {
  std::vector<Value> values(classes.ofTip.size());
  forEachIn(0, static_cast<TipIndex>(values.size()), [&](TipIndex tip) {
    values[tip] = classes.ofTip[tip] == noClass ? missing : ofClass[classes.ofTip[tip]];
  });
  return values;
}

}  // namespace

struct Column::State {
  const CellSource& source() {
    if (!loaded) loaded = load();
    return *loaded;
  }
  const Classes& classes() { return classified ? *classified : classified.emplace(source()); }
  const Census& census() { return counts ? *counts : counts.emplace(classes()); }

  std::string placeOf(std::size_t index);
  [[noreturn]] void refuse(std::size_t index, const char* code, std::string_view fault);
  std::vector<double> numbersOfClasses();
  std::vector<DateSpan> datesOfClasses();

  std::string name;
  std::function<CellSource()> load;
  bool isComputed = false;
  std::optional<CellSource> loaded;
  std::optional<Classes> classified;
  std::optional<Census> counts;
  std::vector<double> numbers;
  std::vector<DateSpan> dates;
};

std::string Column::State::placeOf(std::size_t index) {
  const TipIndex tip = classes().firstTips[index];
  if (!source().line) return concat("Column ", inQuotes(name), ", tip ", tip + 1);
  const std::int32_t line = source().line((*source().cellOfTip)[tip]);
  return concat("Column ", inQuotes(name), ", line ", std::to_string(line));
}

void Column::State::refuse(std::size_t index, const char* code, std::string_view fault) {
  const std::string_view cell = classes().names[index];
  throw InputError(Fault(code, {{"column", name}, {"cell", cell}}), placeOf(index), ": ",
                   inQuotes(cell), ' ', fault);
}

std::vector<double> Column::State::numbersOfClasses() {
  const std::vector<std::string_view>& names = classes().names;
  if (!census().isMost(census().numbers)) {
    const auto isNumber = [](std::string_view cell) { return readNumber(cell).isNumber(); };
    refuse(std::ranges::find_if_not(names, isNumber) - names.begin(), "not-a-number",
           "is not a number.");
  }
  return settleNumbers(names, [&](std::size_t index) { return placeOf(index); });
}

std::vector<DateSpan> Column::State::datesOfClasses() {
  std::vector<DateReadings> readings;
  bool sawDayFirst = false;
  bool sawMonthFirst = false;
  for (const std::string_view cell : classes().names) {
    const auto [dayFirst, monthFirst] = readings.emplace_back(readDate(cell));
    sawDayFirst |= monthFirst.isMissing() && !dayFirst.isMissing();
    sawMonthFirst |= dayFirst.isMissing() && !monthFirst.isMissing();
  }
  if (!census().isMost(census().dates)) {
    refuse(std::ranges::find_if_not(readings, isDate) - readings.begin(), "not-a-date",
           "is not a date. Write dates as 2020-03-25, 2020-03 or 2020.");
  }
  std::vector<DateSpan> spans;
  for (const auto& [dayFirst, monthFirst] : readings) {
    const bool hasBoth = !dayFirst.isMissing() && !monthFirst.isMissing();
    if (hasBoth && dayFirst != monthFirst && sawDayFirst == sawMonthFirst) {
      refuse(spans.size(), "ambiguous-date",
             concat("could be ", isoDate(dayFirst.first), " or ", isoDate(monthFirst.first),
                    sawDayFirst ? ", and the column has dates in both orders"
                                : ", and no other date in the column settles it",
                    ". Write dates as year-month-day."));
    }
    spans.push_back((hasBoth ? sawMonthFirst : dayFirst.isMissing()) ? monthFirst : dayFirst);
  }
  return spans;
}

std::string_view nameOf(ColumnType type) {
  constexpr std::array<std::string_view, 4> names = {"number", "date", "class", "text"};
  return names[static_cast<std::size_t>(type)];
}

Column::Column(std::string name, std::function<CellSource()> load)
    : state_(std::make_shared<State>()) {
  state_->name = std::move(name);
  state_->load = std::move(load);
}

Column Column::ofNumbers(std::string name, std::vector<double> values) {
  Column column(std::move(name), {});
  State& state = *column.state_;
  state.isComputed = true;
  state.numbers = std::move(values);
  state.load = [&numbers = state.numbers] {
    std::vector<std::string> texts;
    texts.reserve(numbers.size());
    for (const double number : numbers) texts.push_back(std::isnan(number) ? "" : concat(number));
    const auto count = static_cast<std::int32_t>(texts.size());
    return cellsOf(std::move(texts), inOrder(count));
  };
  return column;
}

Column Column::ofTexts(std::string name, std::vector<std::string> texts,
                       std::vector<std::int32_t> textOfTip) {
  Column column(std::move(name), {});
  column.state_->loaded = cellsOf(std::move(texts), shared(std::move(textOfTip)));
  return column;
}

const std::string& Column::name() const { return state_->name; }

TipIndex Column::tipCount() const {
  return static_cast<TipIndex>(state_->isComputed ? state_->numbers.size()
                                                  : state_->source().cellOfTip->size());
}

ColumnType Column::type() const {
  if (state_->isComputed) return ColumnType::number;
  const Census& census = state_->census();
  if (census.filled == 0) return ColumnType::category;
  if (census.isMost(census.dates) && census.dates > census.numbers) return ColumnType::date;
  if (census.isMost(census.numbers)) return ColumnType::number;
  const bool isText = classCount() >= fewestTexts && classCount() > 0.9 * census.filled;
  return isText ? ColumnType::text : ColumnType::category;
}

std::string_view Column::text(TipIndex tip) const {
  const CellSource& source = state_->source();
  const std::int32_t cell = (*source.cellOfTip)[tip];
  return cell < 0 ? std::string_view() : source.text(cell);
}

std::int32_t Column::classCount() const { return static_cast<std::int32_t>(classSizes().size()); }
std::span<const std::int32_t> Column::classes() const { return state_->classes().ofTip; }
std::span<const std::int32_t> Column::classSizes() const { return state_->classes().sizes; }
std::string_view Column::className(std::int32_t index) const {
  return state_->classes().names[index];
}

std::int32_t Column::findClass(std::string_view text) const {
  const Classes& classes = state_->classes();
  const std::int32_t spelling = classes.spellings.find(respelled(text, Spelling::composed));
  return spelling < 0 ? noClass : classes.ofSpelling[spelling];
}

std::span<const double> Column::numbers() const {
  if (!state_->numbers.empty() || state_->isComputed) return state_->numbers;
  std::vector<double> ofClass;
  if (type() == ColumnType::date) {
    for (const DateSpan span : state_->datesOfClasses()) {
      ofClass.push_back(span.isMissing() ? noNumber : decimalYear(span));
    }
  } else {
    ofClass = state_->numbersOfClasses();
  }
  return state_->numbers = byTip(state_->classes(), ofClass, noNumber);
}

std::span<const DateSpan> Column::dates() const {
  if (state_->dates.empty()) state_->dates = byTip(state_->classes(), state_->datesOfClasses(), {});
  return state_->dates;
}

std::vector<std::string> Column::notices() const {
  const bool isDates = type() == ColumnType::date;
  if (state_->isComputed || (!isDates && type() != ColumnType::number)) return {};
  const Census& census = state_->census();
  const std::int64_t strays = census.filled - (isDates ? census.dates : census.numbers);
  if (strays == 0) return {};
  std::int32_t first = 0;
  while (isDates ? isDate(readDate(className(first))) : readNumber(className(first)).isNumber()) {
    ++first;
  }
  const std::string others = concat(", here and for ", counted(strays - 1, "other tip"));
  return {concat(state_->placeOf(first), ": ", inQuotes(className(first)), " is not a ",
                 nameOf(type()), ", and counts as missing", strays > 1 ? others : "", '.')};
}

}  // namespace phylodpp
