#pragma once

#include "core/sampling/quotas.hpp"
#include "core/selection/medoids.hpp"

namespace phylodpp {

// How long to search: the number of rounds of prices, and of swaps, times the number of tips.
struct Effort {
  int pricing = 4'000'000;
  int polishing = 10'000'000;
  int fewestRounds = 10;
};

// For the many points of a curve. The usual search does the same first, so it never does worse.
inline constexpr Effort lightEffort{80'000, 0, 2};

// medoids() among the sets that meet the quotas. The bound tells how far from the best it may be.
Medoids quotaMedoids(const Tree& tree, const Candidates& candidates, const Quotas& quotas,
                     const TipCost& cost, TipIndex k, const Progress& progress = ignoreProgress,
                     const Effort& effort = {});

}  // namespace phylodpp
