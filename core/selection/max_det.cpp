#include "core/selection/max_det.hpp"

#include <algorithm>

namespace phylodpp {

bool MaxDet::improve(TipIndex outSlot, TipIndex inSlot) {
  const std::optional<double> ratio = state_->trySwap(outSlot, inSlot);
  if (!ratio) return false;
  const bool better = *ratio > 1 + 1e-9;
  state_->endSwap(outSlot, inSlot, better);
  return better;
}

bool MaxDet::bringIn(TipIndex inSlot, bool againstAll) {
  for (TipIndex rival = 0; rival < (againstAll ? state_->memberSlots() : 2); ++rival) {
    const auto outSlot = againstAll ? rival : state_->neighbourOf(inSlot, rival == 1);
    if (outSlot && improve(*outSlot, inSlot)) return true;
  }
  return false;
}

std::vector<TipIndex> MaxDet::draw(Random& random, const Progress& progress) {
  state_->fillGreedily(pool_, random);
  // Where trying every swap is too much, each tip challenges its two neighbours among the members.
  constexpr double swapBudget = 2e6;
  const double outsiders = state_->slotCount() - state_->memberSlots();
  const bool againstAll = outsiders * state_->memberSlots() <= swapBudget / 20;
  const int passes =
      againstAll ? 20 : static_cast<int>(std::clamp(swapBudget / (2 * outsiders), 1.0, 20.0));
  bool improved = true;
  for (int pass = 0; pass < passes && improved; ++pass) {
    improved = false;
    for (TipIndex slot = state_->memberSlots(); slot < state_->slotCount(); ++slot) {
      improved = bringIn(slot, againstAll) || improved;
      if (slot % 4096 == 0)
        progress((pass + static_cast<double>(slot) / state_->slotCount()) / passes);
    }
  }
  return state_->members();
}

}  // namespace phylodpp
