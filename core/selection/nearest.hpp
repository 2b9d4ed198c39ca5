#pragma once

#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

struct Nearest {
  // -1, at an infinite distance, where there is none to choose from.
  std::vector<TipIndex> tips;
  std::vector<double> distances;
};

// For each node, the nearest of `tips`. Each of those is its own nearest.
Nearest nearestToNodes(const Tree& tree, std::span<const TipIndex> tips);

// The same for each tip.
Nearest nearestToTips(const Tree& tree, std::span<const TipIndex> tips);

}  // namespace phylodpp
