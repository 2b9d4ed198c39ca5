#pragma once

#include "core/base/progress.hpp"
#include "core/selection/max_pd.hpp"
#include "core/selection/purse.hpp"

namespace phylodpp {

struct AffordableSet {
  std::vector<TipIndex> tips;
  double pd = 0;
  // No affordable set has more. Equal to `pd` where the set is proven best.
  double bound = 0;
};

// In choices handled: some seconds' worth.
inline constexpr double mostBudgetWork = 1e9;

// The set of greatest PD within the budget, kept tips included. The budget must pay for those, and
// for one tip at least.
AffordableSet budgetMaxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                          const Purse& purse, const Progress& progress = ignoreProgress,
                          double mostWork = mostBudgetWork);

}  // namespace phylodpp
