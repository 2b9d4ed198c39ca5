// The methods that prove something about their answer.
#pragma once

#include "core/runs/plan.hpp"

namespace phylodpp {

struct Optimality {
  double objective = 0;
  // No set does better. Equal to `objective` where the result is proven best.
  double bound = 0;
};

struct Optimum {
  // Each draw's tips, one draw after another. Draw number 0 does not depend on the seed.
  std::vector<TipIndex> tips;
  Optimality optimality;
  // How many picks of the first draw could each be swapped for another tip at no loss. For max-pd
  // that is all of them; the other methods may have more.
  std::optional<TipIndex> tiedPicks;
  // With a budget: what the first draw costs.
  std::optional<double> spent;
};

Optimum optimise(const Plan& plan, const Progress& progress);

// For each of the picks, which ascend: up to `most` tips that could take its place at no loss.
std::vector<std::vector<TipIndex>> alternativesOf(const Plan& plan, std::span<const TipIndex> picks,
                                                  std::size_t most);

}  // namespace phylodpp
