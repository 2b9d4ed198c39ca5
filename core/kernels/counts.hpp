#pragma once

#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {

// A setting that came as a double and must be an integer in a range.
inline std::int64_t checkedCount(double value, std::string_view what, std::int64_t least,
                                 std::int64_t most = (std::int64_t{1} << 53) - 1) {
  const bool inRange = value >= static_cast<double>(least) && value <= static_cast<double>(most);
  if (inRange && value == std::floor(value)) return static_cast<std::int64_t>(value);
  throw InputError(what, " must be a whole number from ", least, " to ", most, ", not ", value,
                   ".");
}

}  // namespace phylodpp
