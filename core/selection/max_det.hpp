#pragma once

#include "core/sampling/sampler.hpp"
#include "core/sampling/swap_state.hpp"

namespace phylodpp {

// A set of large determinant: greedy, then swaps while they help. It may miss the very largest.
class MaxDet : public Sampler {
 public:
  // `pool` holds the free tips to choose from.
  MaxDet(std::unique_ptr<SwapState> state, std::vector<TipIndex> pool)
      : state_(std::move(state)), pool_(std::move(pool)) {}

  // Chance decides ties.
  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  bool improve(TipIndex outSlot, TipIndex inSlot);
  bool bringIn(TipIndex inSlot, bool againstAll);

  std::unique_ptr<SwapState> state_;
  std::vector<TipIndex> pool_;
};

}  // namespace phylodpp
