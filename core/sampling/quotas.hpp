#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sampling/candidates.hpp"

namespace phylodpp {

struct GroupRule {
  std::string name;
  // Overrides of the limits that hold for all groups.
  std::optional<double> min;
  std::optional<double> max;
};

struct GroupRules {
  // An index into `groups`, or -1 for a tip in none. Empty where there are no groups.
  std::vector<std::int32_t> groupOfTip;
  std::vector<GroupRule> groups;
  std::optional<double> minPerGroup;
  std::optional<double> maxPerGroup;
  // The group of the tips that lack a value, or -1. It has the common maximum, but no minimum.
  std::int32_t missingGroup = -1;
  // Whether kept tips may put a group over the common maximum. It then gets no other picks.
  bool keptMayExceed = false;
  // The relative share of k for each group, and last for the tips in none. Empty without shares.
  std::vector<double> shares = {};

  bool setsLimits() const;
};

// The size of the sample in which every group has all that it may. Nothing if a tip is unlimited.
std::optional<TipIndex> impliedSize(const GroupRules& rules, const Candidates& candidates);

// How many picks each group must and may have, checked to be possible for k picks.
class Quotas {
 public:
  Quotas() = default;
  Quotas(const GroupRules& rules, const Candidates& candidates, TipIndex k);

  bool active() const { return !groupOfTip_.empty(); }
  std::int32_t groupOf(TipIndex tip) const { return active() ? groupOfTip_[tip] : 0; }
  std::int32_t groupCount() const { return static_cast<std::int32_t>(min_.size()); }
  // Both allow for the group's kept and eligible tips.
  TipIndex min(std::int32_t group) const { return min_[group]; }
  TipIndex max(std::int32_t group) const { return max_[group]; }

  // Counts a set's members by group. The sets that meet the quotas are the bases of a matroid, so
  // adding any allowed tip never leads to a dead end, and swaps connect them all.
  class Tally {
   public:
    Tally(const Quotas& quotas, TipIndex k);

    bool allowsAdding(TipIndex tip) const;
    bool allowsSwap(TipIndex out, TipIndex in) const;
    void add(TipIndex tip) { change(tip, 1); }
    void remove(TipIndex tip) { change(tip, -1); }

   private:
    void change(TipIndex tip, int by);

    const Quotas& quotas_;
    std::vector<TipIndex> counts_;
    TipIndex spare_;  // places left once every minimum is met
  };

 private:
  // Tips in no group form a last group without limits.
  std::vector<std::int32_t> groupOfTip_;
  std::vector<TipIndex> min_;
  std::vector<TipIndex> max_;
};

}  // namespace phylodpp
