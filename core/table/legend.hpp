// Sorting tips into a few classes that a picture can colour, with labels that are true of each tip.
#pragma once

#include "core/table/column.hpp"

namespace phylodpp {

struct Legend {
  static constexpr std::int32_t mostClasses = 250;
  // A rarer category, or a date too vague for the ranges.
  static constexpr std::uint8_t other = 254;
  static constexpr std::uint8_t missing = 255;

  // By tip.
  std::vector<std::uint8_t> classes;
  // By class. No class is empty.
  std::vector<std::string> labels;
  std::vector<std::int32_t> sizes;
  // Whether the classes are numbers or dates, ascending, and not categories, the commonest first.
  bool ordered = false;
  // How many rarer categories have no class.
  std::int32_t others = 0;
  std::int32_t otherTips = 0;
  std::int32_t missingTips = 0;
};

// Up to `most` values. A column of more numbers or dates gets up to `ranges` ranges of about equal
// size instead, divided at round values.
Legend legendOf(const Column& column, std::int32_t most, std::int32_t ranges);

// For computed values, which are taken to six digits. NaN is missing.
Legend legendOf(std::span<const double> values, std::int32_t ranges);

}  // namespace phylodpp
