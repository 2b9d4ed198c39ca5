#pragma once

#include "core/sampling/chain.hpp"
#include "core/sampling/quota_uniform.hpp"
#include "core/sampling/tip_wheel.hpp"

namespace phylodpp {

// By tip: how often to propose it, from its chance under a GroupTilt.
RawVector<double> proposalWeights(const OpenGroups& open, RawVector<double> chances,
                                  double strength);

// A chain whose law tends to the weighted determinant raised to `strength`, among the sets that
// meet the quotas (docs/mathematics.md).
//
// Under tight quotas, single swaps join two likely sets only through unlikely ones. So a step may
// also be a trade between two groups, or a relay: a run of swaps in which each group that has
// gained a pick passes one on, until the quotas hold again. Likely tips are proposed more often, so
// the steps needed do not grow with the tree.
class QuotaChain : public Chain {
 public:
  // `open` has at least one place. `logZs` are those of a GroupTilt.
  QuotaChain(OpenGroups open, WeightedDeterminant weights, std::vector<double> logZs,
             RawVector<double> proposals, double strength, std::int64_t steps);

  // A set that meets the quotas.
  void startFrom(std::span<const TipIndex> tips);
  void restart(Random& random) override;
  ChainStep advance(std::int64_t steps, Random& random) override;
  std::vector<TipIndex> members() const override;

 private:
  struct Member {
    TipIndex tip;
    std::int32_t group;
    TipIndex placeInGroup;  // in slotsByGroup_
  };
  struct Swap {
    TipIndex slot;
    TipIndex out;
  };

  ChainStep step(Random& random);
  ChainStep swapOnce(TipIndex slot, TipWheel::Proposal proposal, Random& random);
  ChainStep trade(Random& random);
  ChainStep relay(Random& random);
  TipWheel::Proposal proposeInGroup(const Member& member, Random& random) const;
  TipWheel::Proposal proposeAnywhere(const Member& member, Random& random) const;
  double shareInGroup(const Member& member) const;
  double currentStrength() const;
  double raised(double ratio) const;

  void enter(TipIndex slot, TipIndex tip);
  void leave(TipIndex slot);
  // Ends the swap on trial.
  void settle(TipIndex slot, TipIndex in, bool accepted);
  void force(TipIndex slot, TipIndex in);
  TipIndex countIn(std::int32_t group) const { return std::ssize(slotsByGroup_[group]); }

  QuotaUniformSampler start_;
  const OpenGroups& open_ = start_.open();
  WeightedDeterminant weights_;
  std::vector<double> logZs_;
  double strength_;
  bool countsAreFixed_;
  TipWheel byGroup_;      // in the order of the open groups' tips
  TipWheel inFileOrder_;  // of all tips

  std::int64_t stepsDone_ = 0;
  std::vector<Member> members_;  // the free ones, by slot
  std::vector<std::vector<TipIndex>> slotsByGroup_;
  std::vector<bool> isMember_;
  std::int32_t brokenLimits_ = 0;
  std::vector<Swap> relayed_;
};

}  // namespace phylodpp
