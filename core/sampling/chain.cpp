#include "core/sampling/chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace phylodpp {

Chain::Chain(std::unique_ptr<SwapState> state, double strength, bool hasQuotas, std::int64_t steps)
    : state_(std::move(state)),
      strength_(strength),
      isPlain_(!hasQuotas && strength == 1),
      steps_(steps) {}

[[gnu::noinline]] ChainStep Chain::propose(Random& random) {
  const TipIndex members = state_->memberSlots();
  if (members == 0 || members == state_->slotCount()) return {};

  const TipIndex inSlot = state_->randomOutsider(random);
  const std::optional<TipIndex> outSlot = !isPlain_ && random.coin()
                                              ? state_->neighbourOf(inSlot, random.coin())
                                              : random.below(members);
  if (!outSlot) return {};
  ChainStep step{.out = state_->tipIn(*outSlot), .in = state_->tipIn(inSlot)};
  if (const std::optional<double> ratio = state_->trySwap(*outSlot, inSlot)) {
    step.acceptance = std::min(1.0, isPlain_ ? *ratio : std::pow(*ratio, strength_));
    step.accepted = random.uniform() < step.acceptance;
    state_->endSwap(*outSlot, inSlot, step.accepted);
  }
  return step;
}

void Chain::restart(Random& random) {
  state_->fillAtRandom(random);
  coinsLeft_ = 0;
}

// A rest changes nothing, so a word of coins matters only by how many of them call for a proposal.
ChainStep Chain::advance(std::int64_t steps, Random& random) {
  ChainStep last;
  while (steps > 0) {
    if (coinsLeft_ == 0) {
      coins_ = random.bits();
      coinsLeft_ = 64;
    }
    const auto taken = static_cast<int>(std::min<std::int64_t>(steps, coinsLeft_));
    const std::uint64_t coins = coins_ << (64 - coinsLeft_) >> (64 - taken);
    for (int count = std::popcount(coins); count > 0; --count) last = propose(random);
    if (coins % 2 == 0) last = {};
    coinsLeft_ -= taken;
    steps -= taken;
  }
  return last;
}

std::vector<TipIndex> Chain::draw(Random& random, const Progress& progress) {
  constexpr std::int64_t betweenReports = 16384;
  restart(random);
  for (std::int64_t done = 0; done < steps_; done += betweenReports) {
    if (done > 0) progress(static_cast<double>(done) / static_cast<double>(steps_));
    advance(std::min(betweenReports, steps_ - done), random);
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
