#pragma once

#include <algorithm>
#include <cmath>

#include "core/selection/max_pd.hpp"

namespace phylodpp {

// Costs this close, relative to their size, differ by rounding alone.
inline constexpr double medoidTolerance = 1e-10;

// What a set pays for each unit of PD that it has less than `most`.
struct PdCharge {
  double rate = 0;
  PdKind kind = PdKind::rooted;
  double most = 0;
  double likelyPrice = 0;  // of a pick: where the search starts, if it is above 0
};

// Breaks ties: picking a tip takes `size` times its merit, from 0 to 1, off the cost.
struct Favour {
  double size = 0;
  std::span<const double> merits;
  // Set where only the least cost is wanted, so that ties may fall either way.
  bool isIndifferent = false;

  double of(TipIndex tip) const { return merits.empty() ? 0 : size * merits[tip]; }
};

inline constexpr Favour anyBestSet{0, {}, true};

// What a tip costs at some distance from its nearest pick: its weight times the distance beyond the
// radius or, in the binary form, just its weight if it is beyond.
class TipCost {
 public:
  TipCost(const Tree& tree, const Candidates& candidates, double radius, bool binary,
          const PdCharge& charge = {}, const Favour& favour = {});

  const PdCharge& charge() const { return charge_; }
  const Favour& favour() const { return favour_; }
  bool binary() const { return binary_; }
  double radius() const { return radius_; }
  bool isLinear() const { return radius_ == 0 && !binary_; }
  // The radius and a hair more, so that 0.1 + 0.2 lies within 0.3.
  double reach() const { return reach_; }

  double weight(TipIndex tip) const {
    return candidates_.isCounted(tip) ? candidates_.weight(tip) : 0;
  }
  double totalWeight() const;
  double forWeight(double weight, double distance) const {
    if (distance <= reach_) return 0;
    return weight * (binary_ ? 1 : distance - radius_);
  }
  double at(TipIndex tip, double distance) const { return forWeight(weight(tip), distance); }
  // Over all tips, with the charge and the favour.
  double total(std::span<const TipIndex> picks) const;
  // The size of the terms that such a total is made of, and what rounding can do to it.
  double magnitude(double total) const { return std::abs(total) + charge_.rate * charge_.most; }
  double rounding(double total) const { return medoidTolerance * magnitude(total); }

 private:
  const Tree& tree_;
  const Candidates& candidates_;
  double radius_;
  double reach_;
  bool binary_;
  PdCharge charge_;
  Favour favour_;
};

}  // namespace phylodpp
