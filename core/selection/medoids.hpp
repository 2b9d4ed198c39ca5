#pragma once

#include <vector>

#include "core/base/progress.hpp"
#include "core/selection/tip_cost.hpp"

namespace phylodpp {

struct Medoids {
  std::vector<TipIndex> tips;
  double cost = 0;
  // No set of k costs less. Equal to `cost` where the set is proven best.
  double bound = 0;
  // A price per pick at which about k picks are best. 0 where the search needed none.
  double price = 0;
};

// The k eligible tips, the kept ones among them, that minimise the total cost.
Medoids medoids(const Tree& tree, const Candidates& candidates, const TipCost& cost, TipIndex k,
                const Progress& progress = ignoreProgress);

// One tip in so many is considered: for the picks, and for their bound. Each grows until it fits.
struct Strides {
  TipIndex picks = 3;
  TipIndex bound = 1;
};

// What medoids() does where a long ladder makes its tables too large. The bound holds for all sets.
Medoids shortlistedMedoids(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                           TipIndex k, Strides strides, const Progress& progress = ignoreProgress);

}  // namespace phylodpp
