#include "core/sampling/pooled_chain.hpp"

#include "core/base/short_calls.hpp"

namespace phylodpp {

bool PooledChain::pays(const OpenGroups& open) {
  return open.candidates().tipCount() > 50'000 + 2 * usualTipsPerPick * open.k();
}

PooledChain::PooledChain(OpenGroups open, GroupTilt tilt, std::int64_t steps, double tipsPerPick)
    : Chain(steps),
      start_(std::move(open)),
      network_(std::move(tilt.network)),
      logZs_(std::move(tilt.logZs)),
      weights_(proposalWeights(open_, std::move(tilt.chances), 1)),
      tipsPerPick_(tipsPerPick) {}

void PooledChain::restart(Random& random) { drawPool(start_.draw(random, ignoreProgress), random); }

void PooledChain::drawPool(std::vector<TipIndex> members, Random& random) {
  std::ranges::sort(members);
  pool_.clear();
  std::vector<TipIndex> start;
  forEachIn(0, open_.candidates().tipCount(), [&](TipIndex tip) {
    const bool isMember = start.size() < members.size() && members[start.size()] == tip;
    if (isMember) start.push_back(static_cast<TipIndex>(pool_.size()));
    if (isMember || random.uniform() < coinOf(tip)) pool_.push_back(tip);
  });

  Network network = network_.restrictedTo(pool_);
  OpenGroups open = open_.restrictedTo(pool_, network.tree());
  network.reweigh(open.candidates(), [&](TipIndex tip) { return 1 / coinOf(pool_[tip]); });
  RawVector<double> weights(pool_.size());
  std::ranges::transform(pool_, weights.begin(), [&](TipIndex tip) {
    return weights_[tip] > 0 ? weights_[tip] / coinOf(tip) : 0;
  });
  inPool_ = std::make_unique<QuotaChain>(std::move(open), WeightedDeterminant(std::move(network)),
                                         logZs_, std::move(weights), 1, 0);
  inPool_->startFrom(start);

  // A member seldom keeps its place through one pool, so a few are enough.
  constexpr std::int64_t poolsInADraw = 5;
  stepsLeftInPool_ = std::max<std::int64_t>(steps() / poolsInADraw, std::ssize(pool_));
}

ChainStep PooledChain::advance(std::int64_t steps, Random& random) {
  ChainStep last;
  while (steps > 0) {
    if (stepsLeftInPool_ == 0) drawPool(members(), random);
    const std::int64_t taken = std::min(steps, stepsLeftInPool_);
    last = inPool_->advance(taken, random);
    stepsLeftInPool_ -= taken;
    steps -= taken;
  }
  if (last.out < 0) return last;
  return {pool_[last.out], pool_[last.in], last.acceptance, last.accepted};
}

std::vector<TipIndex> PooledChain::members() const {
  std::vector<TipIndex> tips = inPool_->members();
  for (TipIndex& tip : tips) tip = pool_[tip];
  return tips;
}

}  // namespace phylodpp
