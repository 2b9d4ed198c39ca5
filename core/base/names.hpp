#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/base/error.hpp"

namespace phylodpp {

// `names` lists the enumerators in order. `what` is the kind of thing, for the message.
template <typename Enum>
Enum enumNamed(std::span<const std::string_view> names, std::string_view name,
               std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string choices;
  for (const std::string_view choice : names)
    choices += concat(choices.empty() ? "" : ", ", choice);
  throw InputError("There is no ", what, " called ", inQuotes(name), ". Choose from: ", choices,
                   ".");
}

}  // namespace phylodpp
