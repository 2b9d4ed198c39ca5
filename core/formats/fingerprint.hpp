// Sixteen hex digits that notice a changed input (64-bit FNV-1a). They are no defence against
// forgery. Settings files hold them, so the way they are computed must never change.
#pragma once

#include <string>
#include <string_view>

#include "core/tree/tree.hpp"

namespace phylodpp {

std::string fingerprint(std::string_view text);

// Of the shape, labels and lengths, however the file spelled them. Annotations have no part in it.
std::string fingerprint(const Tree& tree);

}  // namespace phylodpp
