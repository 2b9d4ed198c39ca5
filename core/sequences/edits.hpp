#pragma once

#include "core/sequences/sequences.hpp"

namespace phylodpp {

// The fewest replacements, insertions and deletions that turn `part` into some stretch of `whole`.
// An unknown letter of `part` fits any letter.
std::int32_t editsToFit(Letters part, Letters whole);

}  // namespace phylodpp
