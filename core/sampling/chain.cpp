#include "core/sampling/chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace phylodpp {

PaperChain::PaperChain(std::unique_ptr<SwapState> state, double strength, std::int64_t steps)
    : Chain(steps), state_(std::move(state)), strength_(strength) {}

ChainStep PaperChain::propose(Random& random) {
  const TipIndex members = state_->memberSlots();
  if (members == 0 || members == state_->slotCount()) return {};

  const TipIndex inSlot = state_->randomOutsider(random);
  const std::optional<TipIndex> outSlot = strength_ != 1 && random.coin()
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

void PaperChain::restart(Random& random) {
  state_->fillAtRandom(random);
  coinsLeft_ = 0;
}

// A rest changes nothing, so a word of coins matters only by how many of them call for a proposal.
ChainStep PaperChain::advance(std::int64_t steps, Random& random) {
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

// Every member of the uniform start must be replaced several times over, which takes the paper's
// chain k log k proposals. A tip on a long branch is found only by proposing it, which takes n. The
// chain for quotas proposes such tips more often, so it needs that term only at a high strength.
std::int64_t defaultSteps(TipIndex tips, TipIndex k, double strength, bool hasQuotas) {
  const double slowdown = std::clamp(strength, 1.0, 4.0);
  const auto rounded = [](double steps) { return std::llround(steps / 100) * 100; };
  if (hasQuotas) return rounded((30'000 + 250.0 * k) * slowdown + 2 * (slowdown - 1) * tips);
  // With a strength, half of the proposals are between neighbours and so are accepted often. Beyond
  // this many members, a fixed number for each is enough (docs/mathematics.md).
  const TipIndex first = strength > 1 ? std::min(k, 10'000) : k;
  const double replacing = 20.0 * first * std::log(first + 1.0) + 20.0 * (k - first);
  return rounded(2 * (500 + replacing + 6.0 * tips) * slowdown);
}

}  // namespace phylodpp
