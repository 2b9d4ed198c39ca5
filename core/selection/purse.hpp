#pragma once

#include "core/sampling/candidates.hpp"

namespace phylodpp {

// Kept as a fraction, so that three units of a tenth come to exactly the number written 0.3.
struct MoneyUnit {
  double step = 1;
  double scale = 1;

  double inMoney(double units) const { return units * step / scale; }
};

// The kept tips, or else the cheapest tip that can be picked.
std::vector<TipIndex> cheapestSet(const Candidates& candidates, std::span<const double> costs);

// Costs and a budget in whole units, so that sums are exact and 0.1 + 0.2 fits in 0.3. Costs that
// no decimal unit measures are rounded up, by less than one part in 10^15 of the budget.
class Purse {
 public:
  // `costs` is by tip, and is read only for the tips that can be picked.
  Purse(const Candidates& candidates, std::span<const double> costs, double budget);

  // In units.
  double budget() const { return budget_; }
  double cost(TipIndex tip) const { return costs_[tip]; }
  double cost(std::span<const TipIndex> tips) const;

  const MoneyUnit& unit() const { return unit_; }
  std::span<const double> costs() const { return costs_; }

 private:
  std::vector<double> costs_;
  double budget_;
  MoneyUnit unit_;
};

}  // namespace phylodpp
