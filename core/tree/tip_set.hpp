#pragma once

#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Tip indices from outside the core are checked here before they index anything.
void checkTips(const Tree& tree, std::span<const TipIndex> tips);

// The nodes of checked tips, ascending and without repeats.
std::vector<NodeId> tipSet(const Tree& tree, std::span<const TipIndex> tips);

// A set that a caller gave: checked, ascending, without repeats, and not empty.
std::vector<TipIndex> distinctTips(const Tree& tree, std::span<const TipIndex> tips);

}  // namespace phylodpp
