#pragma once

#include <algorithm>

#include "core/sampling/candidates.hpp"

namespace phylodpp {

// What a tip costs at some distance from its nearest pick: its weight times the distance beyond the
// radius or, in the binary form, just its weight if it is beyond.
class TipCost {
 public:
  TipCost(const Tree& tree, const Candidates& candidates, double radius, bool binary);

  bool binary() const { return binary_; }
  double radius() const { return radius_; }
  bool isLinear() const { return radius_ == 0 && !binary_; }
  // The radius and a hair more, so that 0.1 + 0.2 lies within 0.3.
  double reach() const { return reach_; }

  double weight(TipIndex tip) const {
    return candidates_.isCounted(tip) ? candidates_.weight(tip) : 0;
  }
  double forWeight(double weight, double distance) const {
    if (distance <= reach_) return 0;
    return weight * (binary_ ? 1 : distance - radius_);
  }
  double at(TipIndex tip, double distance) const { return forWeight(weight(tip), distance); }
  double total(std::span<const TipIndex> picks) const;

 private:
  const Tree& tree_;
  const Candidates& candidates_;
  double radius_;
  double reach_;
  bool binary_;
};

}  // namespace phylodpp
