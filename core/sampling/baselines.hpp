// The two methods that the paper compares the k-DPP with. Kept tips come first in both, and the
// remaining places go to free tips.
#pragma once

#include "core/sampling/candidates.hpp"
#include "core/sampling/sampler.hpp"

namespace phylodpp {

class UniformSampler : public Sampler {
 public:
  UniformSampler(const Candidates& candidates, TipIndex k);
  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  std::vector<TipIndex> kept_;
  std::vector<TipIndex> free_;
  TipIndex places_;
};

// From the root down, each clade shares its places among its children in proportion to their tips.
// The places left by rounding down go to the largest remainders, and ties to chance.
class ProportionalSampler : public Sampler {
 public:
  ProportionalSampler(const Tree& tree, const Candidates& candidates, TipIndex k);
  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  std::int64_t freeUnder(NodeId node) const;

  const Tree& tree_;
  std::vector<TipIndex> kept_;
  std::vector<TipIndex> freeBefore_;
  TipIndex places_;
};

}  // namespace phylodpp
