// What `balanced` minimises: the shares of two gaps that a set leaves open. Each gap runs from the
// mean score of uniform draws to the best score.
#pragma once

#include "core/selection/medoids.hpp"

namespace phylodpp {

class Trade {
 public:
  // `distance` has no charge.
  Trade(const Tree& tree, const Candidates& candidates, const TipCost& distance, PdKind kind,
        TipIndex k, const Progress& progress);

  // With this charge, medoids() finds the least shortfall. The balance is below 1.
  PdCharge chargeAt(double balance) const;
  // (1 - balance) times the share of the distance gap that is open, plus balance times the other.
  double shortfall(double balance, double distance, double pd) const;
  double mostPd() const { return mostPd_; }

 private:
  PdKind kind_;
  Medoids nearest_;
  double mostPd_;
  double lastPickPd_;
  double distanceGap_;
  double pdGap_;
};

}  // namespace phylodpp
