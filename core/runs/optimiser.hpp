// What the optimising methods have in common, so that draws, preferences and ties are written once.
#pragma once

#include <memory>

#include "core/runs/optimise.hpp"
#include "core/selection/purse.hpp"
#include "core/selection/ties.hpp"
#include "core/selection/trade.hpp"

namespace phylodpp {

struct BestSet {
  std::vector<TipIndex> tips;
  Optimality optimality;
};

class Optimiser {
 public:
  virtual ~Optimiser() = default;

  virtual BestSet solve(const Progress& progress) const = 0;
  // Sooner, for a curve. It may be another of the best sets or, if it is not proven, a worse one.
  virtual BestSet sketch() const { return solve(ignoreProgress); }
  // Of the sets as good as `best`, one with the most merit. Merits are by tip, above 0 and up to 1.
  // Nothing where the method cannot search those sets.
  virtual std::optional<std::vector<TipIndex>> favouring(const BestSet& best,
                                                         std::span<const double> merits) const = 0;
  virtual Ties tiesOf(std::span<const TipIndex> picks) const = 0;
};

// It refers to the plan.
std::unique_ptr<Optimiser> makeOptimiser(const Plan& plan, const Progress& progress);

// For `balanced`. Several balances can share one trade.
Trade tradeOf(const Plan& plan, const Progress& progress);
std::unique_ptr<Optimiser> makeBalanced(const Plan& plan, const Trade& trade, double balance);

// Refuses a budget that buys nothing, or less than the kept tips.
Purse purseOf(const Plan& plan, double budget);

}  // namespace phylodpp
