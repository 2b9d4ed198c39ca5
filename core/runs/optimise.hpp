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
  // Each draw's tips, one draw after another.
  std::vector<TipIndex> tips;
  Optimality optimality;
  // How many picks of the first draw could be swapped for another tip at no loss, where known.
  std::optional<TipIndex> tiedPicks;
};

Optimum optimise(const Plan& plan, const Progress& progress);

}  // namespace phylodpp
