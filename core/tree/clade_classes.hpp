// Which colour a branch may have, given the colours of the tips.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/tree/shown_tree.hpp"

namespace phylodpp {

inline constexpr std::uint8_t noClass = 255;

// For each node of the shown tree, the class that all its tips share, or noClass. Where classes are
// ordered and every tip below has one, it is their rounded mean. `ofTips` is in the file's order.
std::vector<std::uint8_t> cladeClasses(const ShownTree& shown, std::span<const std::uint8_t> ofTips,
                                       bool ordered);

}  // namespace phylodpp
