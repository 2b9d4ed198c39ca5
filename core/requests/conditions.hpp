// Tests of the tips' values. A tip without the value fails, whatever the test.
#pragma once

#include "core/runs/settings.hpp"
#include "core/table/column.hpp"

namespace phylodpp {

// By tip.
using TipFlags = std::vector<std::uint8_t>;

struct Tested {
  TipFlags passes;
  // A sentence for each value that no tip has.
  std::vector<std::string> misses;
};

// Numbers and dates compare as such, and other text without regard to case. A vague date such as
// 2020-06 passes if one of its days would. A condition without `op` asks for the cell as written.
Tested test(const Column& column, const Condition& condition);

// The same, where the column must be read as dates.
TipFlags testDates(const Column& column, std::string_view op, std::string_view date);

// As in `"host" is "cow" or "pig"`.
std::string describe(const Condition& condition);

}  // namespace phylodpp
