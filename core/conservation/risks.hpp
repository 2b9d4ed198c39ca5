// Chances of extinction, from a column of IUCN categories or of probabilities.
#pragma once

#include "core/table/column.hpp"

namespace phylodpp {

struct Risks {
  // By tip.
  std::vector<double> chances;
  // False for a tip that is extinct already, and so can neither be lost nor be saved.
  std::vector<bool> isLiving;
  // DD, NE and tips without a value. They get the mean chance of the tips that were assessed.
  std::vector<bool> isAssumed;
  double assumedChance = 0;
  // Where the chances come from, as the end of "The chances of extinction are ...".
  std::string source;
};

// Refuses a value that is neither a category nor a probability, and names its tip.
Risks readRisks(const Tree& tree, const Column& column);

// The first EDGE score. A step from one category to the next doubles the chance, so GE is the
// number of doublings from LC's chance: 0 for LC, up to 4 for CR.
double edgeScore(double fairProportion, double chance);

}  // namespace phylodpp
