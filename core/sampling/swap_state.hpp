#pragma once

#include <memory>
#include <optional>

#include "core/base/ordered_keys.hpp"
#include "core/sampling/quotas.hpp"
#include "core/sampling/weighted_determinant.hpp"

namespace phylodpp {

// A set of k tips that obeys the user's rules, and the weighted determinant that scores it. The
// paper's chain and max-det both work by swapping its members.
class SwapState {
 public:
  SwapState(WeightedDeterminant weights, const Candidates& candidates, const Quotas& quotas,
            TipIndex k);

  // The free tips stand in slots, the members first.
  TipIndex slotCount() const { return static_cast<TipIndex>(slots_.size()); }
  TipIndex memberSlots() const { return memberSlots_; }
  TipIndex tipIn(TipIndex slot) const { return slots_[slot]; }
  std::vector<TipIndex> members() const;

  // Both start again from the kept tips. The first adds a uniform choice, and is not for quotas;
  // the second, one at a time, whichever of the free tips in `pool` raises the determinant most.
  void fillAtRandom(Random& random);
  void fillGreedily(const std::vector<TipIndex>& pool, Random& random);

  // A uniform choice among the outsiders' slots.
  TipIndex randomOutsider(Random& random);

  // The slot of the nearest member before or after an outsider, in file order within groups.
  std::optional<TipIndex> neighbourOf(TipIndex slot, bool after);

  // The ratio of the weighted determinants, or nothing if the quotas forbid the swap. A ratio must
  // be followed by endSwap().
  std::optional<double> trySwap(TipIndex outSlot, TipIndex inSlot);
  void endSwap(TipIndex outSlot, TipIndex inSlot, bool accepted);

 private:
  void restart(std::vector<TipIndex> pool);
  void admit(TipIndex tip);
  void orderMembers();
  TipIndex rankOf(TipIndex slot) const;

  const Candidates& candidates_;
  const Quotas& quotas_;
  TipIndex freePlaces_;
  WeightedDeterminant weights_;
  SetDeterminant& determinant_;

  std::optional<Quotas::Tally> tally_;
  std::vector<TipIndex> slots_;
  TipIndex memberSlots_ = 0;
  // Slots drawn ahead of their turn, so that the determinant can expect their tips.
  SetDeterminant::Upcoming drawnSlots_{};
  std::size_t drawnLeft_ = 0;
  // The members' slots by rank, once neighbourOf() needs them. Without groups, ranks are tips.
  std::optional<OrderedKeys> order_;
  std::vector<TipIndex> ranks_;
};

}  // namespace phylodpp
