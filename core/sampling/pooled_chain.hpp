#pragma once

#include <memory>

#include "core/sampling/group_tilt.hpp"
#include "core/sampling/quota_chain.hpp"

namespace phylodpp {

// The chain under quotas for a large tree, at strength 1. On the whole tree a step mostly waits for
// memory: on a million tips it takes five times as long as here.
//
// So each tip joins a pool by its own coin, and the members always do. Given the pool, the members
// follow the same law on the pool's tree, with each quality divided by the chance of the tip's
// coin. Drawing a new pool and stepping within it therefore both keep the whole law.
class PooledChain : public Chain {
 public:
  // Whether the pool would be much smaller than the tree.
  static bool pays(const OpenGroups& open);

  // `open` has at least one place. The pool holds about `tipsPerPick` tips for each.
  PooledChain(OpenGroups open, GroupTilt tilt, std::int64_t steps,
              double tipsPerPick = usualTipsPerPick);

  void restart(Random& random) override;
  ChainStep advance(std::int64_t steps, Random& random) override;
  std::vector<TipIndex> members() const override;

 private:
  static constexpr double usualTipsPerPick = 16;

  double coinOf(TipIndex tip) const { return std::min(1.0, tipsPerPick_ * weights_[tip]); }
  void drawPool(std::vector<TipIndex> members, Random& random);

  QuotaUniformSampler start_;
  const OpenGroups& open_ = start_.open();
  Network network_;
  std::vector<double> logZs_;
  RawVector<double> weights_;  // by tip, for proposals
  double tipsPerPick_;

  std::vector<TipIndex> pool_;  // ascending
  std::unique_ptr<QuotaChain> inPool_;
  std::int64_t stepsLeftInPool_ = 0;
};

}  // namespace phylodpp
