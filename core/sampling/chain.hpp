#pragma once

#include "core/sampling/sampler.hpp"
#include "core/sampling/swap_state.hpp"

namespace phylodpp {

struct ChainStep {
  // Both are -1 where the chain rested.
  TipIndex out = -1;
  TipIndex in = -1;
  double acceptance = 0;
  bool accepted = false;
};

// Algorithm 1 of Wehbe et al., with the lazy coin tossed at every step. Its law tends to the
// weighted determinant raised to `strength`, among the sets that meet the quotas.
//
// With quotas or a strength other than 1, nearly all of the paper's uniform swaps are refused. Half
// of the proposals then swap a tip with a neighbouring member, which is as symmetric.
class Chain : public Sampler {
 public:
  Chain(std::unique_ptr<SwapState> state, double strength, bool hasQuotas, std::int64_t steps);

  void restart(Random& random);
  // Returns the last of the steps. How they are split among calls makes no difference.
  ChainStep advance(std::int64_t steps, Random& random);
  std::vector<TipIndex> members() const { return state_->members(); }

  // A restart, then all the steps.
  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  ChainStep propose(Random& random);

  std::unique_ptr<SwapState> state_;
  double strength_;
  bool isPlain_;
  std::int64_t steps_;
  // Tossed 64 at a time, and used from the top bit down.
  std::uint64_t coins_ = 0;
  int coinsLeft_ = 0;
};

// Enough lazy steps that draws cannot be told from exact ones (docs/mathematics.md).
std::int64_t defaultSteps(TipIndex tips, TipIndex k, double strength, bool hasQuotas);

}  // namespace phylodpp
