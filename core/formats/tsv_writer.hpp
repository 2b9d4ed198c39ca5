#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace phylodpp {

// Holds either texts, each ending in NUL, or numbers, of which NaN is written as NA.
struct TsvColumn {
  std::string title;
  std::vector<std::uint8_t> texts;
  std::vector<double> numbers;
};

// A header, then the rows. Text that a spreadsheet would take for a formula gets an apostrophe.
std::string writeTsv(std::span<const TsvColumn> columns);

}  // namespace phylodpp
