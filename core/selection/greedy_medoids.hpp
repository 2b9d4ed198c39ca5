#pragma once

#include <vector>

#include "core/sampling/quotas.hpp"
#include "core/selection/tip_cost.hpp"

namespace phylodpp {

// Adds to `tips` whichever of `reserve` saves most and the quotas allow, until there are k. There
// is at least one tip to begin with.
std::vector<TipIndex> addGreedily(const Tree& tree, const TipCost& cost, const Quotas& quotas,
                                  std::vector<TipIndex> tips, std::span<const TipIndex> reserve,
                                  TipIndex k);

}  // namespace phylodpp
