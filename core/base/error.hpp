#pragma once

#include <stdexcept>

#include "core/base/text.hpp"

namespace phylodpp {

// A fault in what the user gave us. The message is shown as it is, so it names cause and place.
class InputError : public std::runtime_error {
 public:
  template <typename... Parts>
  explicit InputError(std::string_view first, const Parts&... rest)
      : std::runtime_error(concat(first, rest...)) {}
};

}  // namespace phylodpp
