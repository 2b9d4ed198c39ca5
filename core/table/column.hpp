#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/table/cell_source.hpp"
#include "core/table/cell_values.hpp"
#include "core/table/dates.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Most filled cells decide. Text is a column in which hardly any value repeats, such as names.
enum class ColumnType : std::uint8_t { number, date, category, text };

// "number", "date", "class" or "text".
std::string_view nameOf(ColumnType type);

inline constexpr std::int32_t noClass = -1;

// A value for each tip. Nothing is worked out before it is asked for, and copies share it all.
class Column {
 public:
  Column(std::string name, std::function<CellSource()> load);
  // NaN is missing.
  static Column ofNumbers(std::string name, std::vector<double> values);
  // Tip t has texts[textOfTip[t]], or nothing for -1.
  static Column ofTexts(std::string name, std::vector<std::string> texts,
                        std::vector<std::int32_t> textOfTip);

  const std::string& name() const;
  TipIndex tipCount() const;
  ColumnType type() const;

  // As written. Empty for a tip without a row.
  std::string_view text(TipIndex tip) const;
  // No row, or a cell such as NA. A stray word among numbers is not missing: it has a class.
  bool isMissing(TipIndex tip) const { return classOf(tip) == noClass; }

  // Any column's distinct values are its classes, numbered in the order of their first tips.
  std::int32_t classCount() const;
  std::int32_t classOf(TipIndex tip) const { return classes()[tip]; }
  std::span<const std::int32_t> classes() const;
  // Accents have one encoding here, NFC.
  std::string_view className(std::int32_t index) const;
  // How many tips each class has.
  std::span<const std::int32_t> classSizes() const;
  // The class with this text, in either encoding of accents, or noClass.
  std::int32_t findClass(std::string_view text) const;

  // For each tip; NaN if missing or a stray word. Dates count as decimal years. Throws
  // "not-a-number" for a column of other text, and "ambiguous-number".
  std::span<const double> numbers() const;
  // For each tip. Years and decimal years are dates too. Throws "not-a-date" and "ambiguous-date".
  std::span<const DateSpan> dates() const;

  // For whoever uses numbers() or dates(): the cells that they had to leave out.
  std::vector<std::string> notices() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// By exact name, or else the one whose name differs only in case. Null if there is none.
const Column* findColumn(std::span<const Column> columns, std::string_view name);
// The same, but throws "unknown-column" with the choices.
const Column& columnCalled(std::span<const Column> columns, std::string_view name);

// "year", "month" or "week": each date's period. A date too vague for it is missing.
Column periodColumn(const Column& dates, Period period);

}  // namespace phylodpp
