#include "core/sampling/chain.hpp"

#include <algorithm>
#include <cmath>

namespace phylodpp {

Chain::Chain(std::unique_ptr<SwapState> state, double strength, bool hasQuotas, std::int64_t steps)
    : state_(std::move(state)),
      strength_(strength),
      triesNeighbours_(hasQuotas || strength != 1),
      steps_(steps) {}

[[gnu::noinline]] ChainStep Chain::step(Random& random) {
  const TipIndex members = state_->memberSlots();
  if (random.coin() || members == 0 || members == state_->slotCount()) return {};

  const TipIndex inSlot = state_->randomOutsider(random);
  const std::optional<TipIndex> outSlot = triesNeighbours_ && random.coin()
                                              ? state_->neighbourOf(inSlot, random.coin())
                                              : random.below(members);
  if (!outSlot) return {};
  ChainStep step{.out = state_->tipIn(*outSlot), .in = state_->tipIn(inSlot)};
  if (const std::optional<double> ratio = state_->trySwap(*outSlot, inSlot)) {
    step.acceptance = std::min(1.0, strength_ == 1 ? *ratio : std::pow(*ratio, strength_));
    step.accepted = random.uniform() < step.acceptance;
    state_->endSwap(*outSlot, inSlot, step.accepted);
  }
  return step;
}

std::vector<TipIndex> Chain::draw(Random& random, const Progress& progress) {
  restart(random);
  for (std::int64_t done = 1; done <= steps_; ++done) {
    step(random);
    if (done % 4096 == 0) progress(static_cast<double>(done) / static_cast<double>(steps_));
  }
  return members();
}

// Every member of the uniform start must be replaced several times over, which takes k log k
// proposals. A tip on a long branch is found only by proposing it, which takes n.
std::int64_t defaultSteps(TipIndex tips, TipIndex k, double strength, bool hasQuotas) {
  const double proposals = 500 + 20.0 * k * std::log(k + 1.0) + 6.0 * tips;
  const double slowdown = (hasQuotas ? 4 : 1) * std::clamp(strength, 1.0, 4.0);
  return std::llround(2 * proposals * slowdown / 100) * 100;
}

}  // namespace phylodpp
