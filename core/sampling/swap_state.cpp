#include "core/sampling/swap_state.hpp"

#include "core/base/lazy_greedy.hpp"
#include "core/sampling/matrix_determinant.hpp"
#include "core/sampling/tree_determinant.hpp"

namespace phylodpp {

SwapState::SwapState(const Tree& tree, KernelKind kind, std::unique_ptr<Kernel> matrix,
                     const Candidates& candidates, const Quotas& quotas, TipIndex k)
    : kind_(kind),
      candidates_(candidates),
      quotas_(quotas),
      freePlaces_(k - std::ssize(candidates.kept())),
      matrix_(std::move(matrix)) {
  if (matrix_) {
    determinant_ = std::make_unique<MatrixDeterminant>(*matrix_, k);
  } else {
    network_ = std::make_unique<Network>(tree, kind, candidates);
    determinant_ = std::make_unique<TreeDeterminant>(*network_);
  }
}

SwapState::~SwapState() = default;

// A matrix has its normalisation in its entries already.
double SwapState::quality(TipIndex tip) const {
  return matrix_ ? candidates_.weight(tip) : network_->quality(tip);
}

std::vector<TipIndex> SwapState::members() const {
  std::vector<TipIndex> tips = candidates_.kept();
  tips.insert(tips.end(), slots_.begin(), slots_.begin() + memberSlots_);
  return tips;
}

void SwapState::restart() {
  slots_ = candidates_.freeTips();
  memberSlots_ = 0;
  order_.clear();
  determinant_->assign(candidates_.kept());
  tally_.emplace(quotas_, freePlaces_ + std::ssize(candidates_.kept()));
  for (const TipIndex tip : candidates_.kept()) tally_->add(tip);
}

void SwapState::admit(TipIndex tip) {
  determinant_->add(tip);
  tally_->add(tip);
  ++memberSlots_;
}

void SwapState::fillAtRandom(Random& random) {
  restart();
  for (TipIndex seen = 0; memberSlots_ < freePlaces_; ++seen) {
    random.shuffleFront(std::span(slots_).subspan(seen), 1);
    if (!tally_->allowsAdding(slots_[seen])) continue;
    std::swap(slots_[memberSlots_], slots_[seen]);
    admit(slots_[memberSlots_]);
  }
}

void SwapState::fillGreedily(Random& random) {
  restart();
  random.shuffleFront(std::span(slots_), slotCount());
  std::vector<TipIndex> taken;
  const auto gain = [&](TipIndex slot) {
    return quality(slots_[slot]) * determinant_->gain(slots_[slot]);
  };
  const auto allowed = [&](TipIndex slot) { return tally_->allowsAdding(slots_[slot]); };
  const auto take = [&](TipIndex slot) {
    taken.push_back(slot);
    admit(slots_[slot]);
  };
  // Under `unrooted` every single tip has determinant 1, which bounds no later gain.
  if (kind_ == KernelKind::unrooted && candidates_.kept().empty()) {
    lazyGreedy(slotCount(), 1, gain, allowed, take);
  }
  const TipIndex first = taken.empty() ? -1 : taken[0];
  lazyGreedy(
      slotCount(), freePlaces_ - memberSlots_, gain,
      [&](TipIndex slot) { return slot != first && allowed(slot); }, take);
  std::ranges::sort(taken);
  for (TipIndex slot = 0; slot < memberSlots_; ++slot) std::swap(slots_[slot], slots_[taken[slot]]);
}

std::int64_t SwapState::orderKey(TipIndex slot) const {
  return std::int64_t{quotas_.groupOf(slots_[slot])} << 32 | slots_[slot];
}

std::optional<TipIndex> SwapState::neighbourOf(TipIndex slot, bool after) {
  if (order_.empty()) {
    for (TipIndex member = 0; member < memberSlots_; ++member) order_[orderKey(member)] = member;
  }
  const auto later = order_.lower_bound(orderKey(slot));
  if (later == (after ? order_.end() : order_.begin())) return std::nullopt;
  return (after ? later : std::prev(later))->second;
}

std::optional<double> SwapState::trySwap(TipIndex outSlot, TipIndex inSlot) {
  const TipIndex out = slots_[outSlot];
  const TipIndex in = slots_[inSlot];
  if (quotas_.active() && !tally_->allowsSwap(out, in)) return std::nullopt;
  return determinant_->trySwap(out, in) * (quality(in) / quality(out));
}

void SwapState::endSwap(TipIndex outSlot, TipIndex inSlot, bool accepted) {
  if (!accepted) {
    determinant_->rejectSwap();
    return;
  }
  determinant_->acceptSwap();
  if (quotas_.active()) {
    tally_->remove(slots_[outSlot]);
    tally_->add(slots_[inSlot]);
  }
  if (!order_.empty()) {
    auto entry = order_.extract(orderKey(outSlot));
    entry.key() = orderKey(inSlot);
    order_.insert(std::move(entry));
  }
  std::swap(slots_[outSlot], slots_[inSlot]);
}

}  // namespace phylodpp
