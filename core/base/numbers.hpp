#pragma once

#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {

// The largest whole number that JS holds exactly.
inline constexpr std::int64_t largestExactInteger = (std::int64_t{1} << 53) - 1;

// Numbers arrive from JS as doubles. `what` names the setting, for the message.
inline std::int64_t wholeNumber(double value, std::string_view what, std::int64_t least,
                                std::int64_t most = largestExactInteger) {
  if (value != std::floor(value) || value < static_cast<double>(least)) {
    throw InputError(what, " must be a whole number of at least ", least, ", not ", value, ".");
  }
  if (value > static_cast<double>(most)) {
    throw InputError(what, " can be at most ", most, ", not ", value, ".");
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace phylodpp
