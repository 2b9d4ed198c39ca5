// What a cell's text means: missing, or a number as spreadsheets in any country write it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phylodpp {

// The one rule: empty, NA, N/A, #N/A, NaN, null, None, ?, - and . in any case, and XXXX-XX-XX.
bool isMissingCell(std::string_view cell);

// A cell's value if the decimal mark is a point, and if it is a comma. NaN where it has none.
struct NumberReadings {
  double withPoint;
  double withComma;

  bool isNumber() const;
};

NumberReadings readNumber(std::string_view cell);

// 1.5, 1,5, 1e-3, 1 234 or 95%, which is 95. Nothing for other text, and for the ambiguous 1,234.
std::optional<double> parseNumber(std::string_view text);

// Names a cell for messages, as in `Column "mass", line 3`.
using PlaceOfCell = std::function<std::string(std::size_t cell)>;

// The numbers of cells that belong together, NaN for other text. What "1,234" means is settled by
// the other cells, or refused.
std::vector<double> settleNumbers(std::span<const std::string_view> cells,
                                  const PlaceOfCell& placeOf);

}  // namespace phylodpp
