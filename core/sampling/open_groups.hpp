#pragma once

#include <span>
#include <vector>

#include "core/sampling/quotas.hpp"

namespace phylodpp {

// What the quotas leave to chance. A group that must give all of its tips, or can give none beyond
// the kept ones, is settled: its tips count as kept or excluded. The other groups are open.
class OpenGroups {
 public:
  struct Group {
    // Where its free tips stand in tips().
    TipIndex first = 0;
    TipIndex end = 0;
    // How many of them a set holds.
    TipIndex least = 0;
    TipIndex most = 0;

    TipIndex size() const { return end - first; }
    bool allows(TipIndex count) const { return count >= least && count <= most; }
  };

  OpenGroups(const Tree& tree, const Candidates& candidates, const Quotas& quotas, TipIndex k);

  // The same limits on some eligible tips, which ascend and hold a set that meets them. They are
  // numbered anew, as the tips of `tree`.
  OpenGroups restrictedTo(std::span<const TipIndex> tips, const Tree& tree) const;

  // With the settled groups kept or excluded, and without the weights.
  const Candidates& candidates() const { return candidates_; }
  TipIndex k() const { return k_; }
  // How many free tips a set holds. If 0, there is only one set.
  TipIndex places() const { return k_ - static_cast<TipIndex>(candidates_.kept().size()); }

  const std::vector<Group>& groups() const { return groups_; }
  std::int32_t groupCount() const { return static_cast<std::int32_t>(groups_.size()); }
  // -1 for a tip that is not free.
  std::int32_t groupOf(TipIndex tip) const { return groupOfTip_[tip]; }
  // The free tips, by group and then in file order.
  const std::vector<TipIndex>& tips() const { return tips_; }

  // By group: how many of `tips` are free.
  std::vector<TipIndex> countsOf(std::span<const TipIndex> tips) const;
  bool allows(std::span<const TipIndex> counts) const;

 private:
  OpenGroups(const Tree& tree, TipIndex k) : candidates_(tree), k_(k) {}
  void listTips();

  Candidates candidates_;
  TipIndex k_;
  std::vector<Group> groups_;
  std::vector<std::int32_t> groupOfTip_;
  std::vector<TipIndex> tips_;
};

}  // namespace phylodpp
