#pragma once

#include <span>
#include <vector>

namespace phylodpp {

struct Spread {
  double mean = 0;
  double variance = 0;
};

// With the unbiased variance. Needs two values.
Spread spreadOf(std::span<const double> values);

struct Convergence {
  // Near 1 where the chains agree with each other, and each half with the other.
  double rHat = 1;
  // How many independent values the traces are worth.
  double effectiveSize = 0;
};

// Split R-hat and effective size (Gelman et al., Bayesian Data Analysis, 3rd edition, 11.4
// and 11.5) of traces of equal, even length.
Convergence convergenceOf(const std::vector<std::vector<double>>& traces);

}  // namespace phylodpp
