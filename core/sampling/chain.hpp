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

// A Markov chain on sets of k tips, from a uniform start.
class Chain : public Sampler {
 public:
  explicit Chain(std::int64_t steps) : steps_(steps) {}

  virtual void restart(Random& random) = 0;
  // Returns the last of the steps. How they are split among calls makes no difference.
  virtual ChainStep advance(std::int64_t steps, Random& random) = 0;
  virtual std::vector<TipIndex> members() const = 0;

  // A restart, then all the steps.
  std::vector<TipIndex> draw(Random& random, const Progress& progress) final;
  std::int64_t steps() const { return steps_; }

 private:
  std::int64_t steps_;
};

// Algorithm 1 of Wehbe et al., with the lazy coin tossed at every step. Its law tends to the
// weighted determinant raised to `strength`. It is not for quotas.
//
// At a strength other than 1, nearly all of the paper's uniform swaps are refused. Half of the
// proposals then swap a tip with a neighbouring member, which is as symmetric.
class PaperChain : public Chain {
 public:
  PaperChain(std::unique_ptr<SwapState> state, double strength, std::int64_t steps);

  void restart(Random& random) override;
  ChainStep advance(std::int64_t steps, Random& random) override;
  std::vector<TipIndex> members() const override { return state_->members(); }

 private:
  ChainStep propose(Random& random);

  std::unique_ptr<SwapState> state_;
  double strength_;
  // Tossed 64 at a time, and used from the top bit down.
  std::uint64_t coins_ = 0;
  int coinsLeft_ = 0;
};

// Enough steps that draws cannot be told from exact ones (docs/mathematics.md).
std::int64_t defaultSteps(TipIndex tips, TipIndex k, double strength, bool hasQuotas);

}  // namespace phylodpp
