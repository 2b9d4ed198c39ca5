#pragma once

#include <string_view>

namespace phylodpp {

// The length of the longest beginning of `text` that is well-formed UTF-8.
std::size_t validUtf8Length(std::string_view text);

}  // namespace phylodpp
