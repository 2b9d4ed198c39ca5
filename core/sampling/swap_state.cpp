#include "core/sampling/swap_state.hpp"

#include <numeric>

#include "core/base/lazy_greedy.hpp"

namespace phylodpp {

SwapState::SwapState(WeightedDeterminant weights, const Candidates& candidates,
                     const Quotas& quotas, TipIndex k)
    : candidates_(candidates),
      quotas_(quotas),
      freePlaces_(k - std::ssize(candidates.kept())),
      weights_(std::move(weights)),
      determinant_(weights_.determinant()) {}

std::vector<TipIndex> SwapState::members() const {
  std::vector<TipIndex> tips = candidates_.kept();
  tips.insert(tips.end(), slots_.begin(), slots_.begin() + memberSlots_);
  return tips;
}

void SwapState::restart(std::vector<TipIndex> pool) {
  slots_ = std::move(pool);
  memberSlots_ = 0;
  drawnLeft_ = 0;
  order_.reset();
  determinant_.assign(candidates_.kept());
  tally_.emplace(quotas_, freePlaces_ + std::ssize(candidates_.kept()));
  for (const TipIndex tip : candidates_.kept()) tally_->add(tip);
}

void SwapState::admit(TipIndex tip) {
  determinant_.add(tip);
  tally_->add(tip);
  ++memberSlots_;
}

void SwapState::fillAtRandom(Random& random) {
  restart(candidates_.freeTips());
  random.shuffleFront(std::span(slots_), freePlaces_);
  while (memberSlots_ < freePlaces_) admit(slots_[memberSlots_]);
}

void SwapState::fillGreedily(const std::vector<TipIndex>& pool, Random& random) {
  restart(pool);
  random.shuffleFront(std::span(slots_), slotCount());
  std::vector<TipIndex> taken;
  const auto gain = [&](TipIndex slot) {
    return weights_.quality(slots_[slot]) * determinant_.gain(slots_[slot]);
  };
  const auto allowed = [&](TipIndex slot) { return tally_->allowsAdding(slots_[slot]); };
  const auto take = [&](TipIndex slot) {
    taken.push_back(slot);
    admit(slots_[slot]);
  };
  // Under `unrooted` every single tip has determinant 1, which bounds no later gain.
  if (weights_.network() != nullptr && weights_.network()->unrooted() &&
      candidates_.kept().empty()) {
    lazyGreedy(slotCount(), 1, gain, allowed, take);
  }
  const TipIndex first = taken.empty() ? -1 : taken[0];
  lazyGreedy(
      slotCount(), freePlaces_ - memberSlots_, gain,
      [&](TipIndex slot) { return slot != first && allowed(slot); }, take);
  std::ranges::sort(taken);
  for (TipIndex slot = 0; slot < memberSlots_; ++slot) std::swap(slots_[slot], slots_[taken[slot]]);
  // In file order, one outsider's swap leaves in cache what the next one needs.
  std::sort(slots_.begin() + memberSlots_, slots_.end());
}

TipIndex SwapState::randomOutsider(Random& random) {
  if (drawnLeft_ == 0) {
    for (TipIndex& slot : drawnSlots_)
      slot = memberSlots_ + random.below(slotCount() - memberSlots_);
    drawnLeft_ = drawnSlots_.size();
    SetDeterminant::Upcoming tips;
    std::ranges::transform(drawnSlots_, tips.begin(), [&](TipIndex slot) { return slots_[slot]; });
    determinant_.expect(tips);
  }
  return drawnSlots_[--drawnLeft_];
}

TipIndex SwapState::rankOf(TipIndex slot) const {
  return ranks_.empty() ? slots_[slot] : ranks_[slots_[slot]];
}

void SwapState::orderMembers() {
  const TipIndex tipCount = candidates_.tipCount();
  if (quotas_.active() && ranks_.empty()) {
    std::vector<TipIndex> tips(tipCount);
    std::iota(tips.begin(), tips.end(), 0);
    std::ranges::stable_sort(tips, {}, [&](TipIndex tip) { return quotas_.groupOf(tip); });
    ranks_.resize(tipCount);
    for (TipIndex rank = 0; rank < tipCount; ++rank) ranks_[tips[rank]] = rank;
  }
  order_.emplace(tipCount);
  for (TipIndex slot = 0; slot < memberSlots_; ++slot) order_->insert(rankOf(slot), slot);
}

std::optional<TipIndex> SwapState::neighbourOf(TipIndex slot, bool after) {
  if (!order_) orderMembers();
  const TipIndex found = after ? order_->after(rankOf(slot)) : order_->before(rankOf(slot));
  return found == OrderedKeys::none ? std::nullopt : std::optional(found);
}

std::optional<double> SwapState::trySwap(TipIndex outSlot, TipIndex inSlot) {
  const TipIndex out = slots_[outSlot];
  const TipIndex in = slots_[inSlot];
  if (quotas_.active() && !tally_->allowsSwap(out, in)) return std::nullopt;
  return weights_.trySwap(out, in);
}

void SwapState::endSwap(TipIndex outSlot, TipIndex inSlot, bool accepted) {
  if (!accepted) {
    determinant_.rejectSwap();
    return;
  }
  determinant_.acceptSwap();
  if (quotas_.active()) {
    tally_->remove(slots_[outSlot]);
    tally_->add(slots_[inSlot]);
  }
  if (order_) {
    order_->erase(rankOf(outSlot));
    order_->insert(rankOf(inSlot), outSlot);
  }
  std::swap(slots_[outSlot], slots_[inSlot]);
}

}  // namespace phylodpp
