#pragma once

#include "core/sampling/open_groups.hpp"
#include "core/sampling/sampler.hpp"

namespace phylodpp {

// Every set that meets the quotas with the same chance, exactly.
//
// Each free tip tosses the same coin, so each group's count is a binomial within its limits. Counts
// that add up to k then have the right law whatever the coin's odds, and good odds make them
// common.
class QuotaUniformSampler : public Sampler {
 public:
  explicit QuotaUniformSampler(OpenGroups open);

  const OpenGroups& open() const { return open_; }

  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  struct CountLaw {
    TipIndex smallest = 0;
    std::vector<double> cumulative;
  };

  static CountLaw lawOf(const OpenGroups::Group& group, double odds);
  // Returns whether the odds are too low, too high or good: -1, 1 or 0.
  int tabulate(double odds);

  OpenGroups open_;
  std::vector<CountLaw> laws_;
  std::vector<bool> isTaken_;  // by place in the open groups' tips; all false between draws
};

}  // namespace phylodpp
