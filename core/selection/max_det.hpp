#pragma once

#include "core/sampling/sampler.hpp"
#include "core/sampling/swap_state.hpp"

namespace phylodpp {

// A set of large determinant: greedy, then swaps while they help. It may miss the very largest.
class MaxDet : public Sampler {
 public:
  explicit MaxDet(std::unique_ptr<SwapState> state) : state_(std::move(state)) {}

  // Chance decides ties.
  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  bool improve(TipIndex outSlot, TipIndex inSlot);
  bool bringIn(TipIndex inSlot, bool againstAll);

  std::unique_ptr<SwapState> state_;
};

}  // namespace phylodpp
