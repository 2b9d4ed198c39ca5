// Exact probabilities under a plan's k-DPP. A plan for any other law is refused.
#pragma once

#include "core/runs/plan.hpp"

namespace phylodpp {

// By tip. They add up to k.
std::vector<double> tipChances(const Plan& plan, const Progress& progress = ignoreProgress);

// The log of the chance that a draw is exactly `tips`, which are k distinct ones.
double logSetChance(const Plan& plan, std::span<const TipIndex> tips);

struct CladeCount {
  NodeId node = 0;
  std::string name;
  TipIndex tips = 0;
  double expected = 0;
};

// The expected number of picks under each labelled inner node, in preorder.
std::vector<CladeCount> cladeCounts(const Tree& tree, std::span<const double> chances);

}  // namespace phylodpp
