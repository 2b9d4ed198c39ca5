#pragma once

#include <cstdint>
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

// How often each of several chains holds each tip.
class TipTally {
 public:
  explicit TipTally(std::int32_t tipCount) : counts_(tipCount) {}

  // One set of the current chain.
  void add(std::span<const std::int32_t> tips);
  void endChain();

  // R-hat of the tips' presence, with the variances summed over the tips.
  double rHat() const;
  // Those in at least 95% of one chain's sets and at most 5% of another's. Ascending.
  std::vector<std::int32_t> stuckTips() const;

 private:
  struct Counts {
    std::int32_t inCurrent = 0;
    // Of the ended chains: how many hold the tip at all often, and the sum of its frequencies.
    std::int32_t chainsWith = 0;
    double frequencies = 0;
    bool isFixture = false;  // nearly always in one of them
  };

  std::vector<Counts> counts_;
  std::vector<std::int32_t> seen_;  // by the current chain
  double sets_ = 0;                 // of the current chain
  std::int32_t chains_ = 0;
  double withinVariances_ = 0;
};

}  // namespace phylodpp
