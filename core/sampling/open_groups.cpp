#include "core/sampling/open_groups.hpp"

#include <algorithm>

#include "core/base/short_calls.hpp"

namespace phylodpp {

OpenGroups::OpenGroups(const Tree& tree, const Candidates& candidates, const Quotas& quotas,
                       TipIndex k)
    : candidates_(tree), k_(k), groupOfTip_(candidates.tipCount(), -1) {
  std::vector<TipIndex> kept(quotas.groupCount());
  std::vector<TipIndex> free(quotas.groupCount());
  for (const TipIndex tip : candidates.kept()) ++kept[quotas.groupOf(tip)];
  forEachIn(0, candidates.tipCount(),
            [&](TipIndex tip) { free[quotas.groupOf(tip)] += candidates.isFree(tip) ? 1 : 0; });

  // The other groups' limits narrow a group's own.
  TipIndex aboveMinimums = k;
  TipIndex belowMaximums = -k;
  for (std::int32_t group = 0; group < quotas.groupCount(); ++group) {
    aboveMinimums -= quotas.min(group);
    belowMaximums += quotas.max(group);
  }
  std::vector<bool> givesAll(quotas.groupCount());
  std::vector<std::int32_t> openIndices(quotas.groupCount(), -1);
  for (std::int32_t group = 0; group < quotas.groupCount(); ++group) {
    const TipIndex least =
        std::max(quotas.min(group), quotas.max(group) - belowMaximums) - kept[group];
    const TipIndex most =
        std::min(quotas.max(group), quotas.min(group) + aboveMinimums) - kept[group];
    givesAll[group] = least == free[group];
    if (givesAll[group] || most == 0) continue;
    openIndices[group] = groupCount();
    groups_.push_back({.least = least, .most = most});
  }

  TipRules rules;
  forEachIn(0, candidates.tipCount(), [&](TipIndex tip) {
    const std::int32_t group = quotas.groupOf(tip);
    if (candidates.isFree(tip)) groupOfTip_[tip] = openIndices[group];
    if (groupOfTip_[tip] >= 0) return;
    const bool isKept = candidates.isKept(tip) || (candidates.isFree(tip) && givesAll[group]);
    (isKept ? rules.keep : rules.exclude).push_back(tip);
  });
  candidates_ = Candidates(tree, rules);
  listTips();
}

OpenGroups OpenGroups::restrictedTo(std::span<const TipIndex> tips, const Tree& tree) const {
  OpenGroups part(tree, k_);
  part.groups_ = groups_;
  TipRules rules;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    part.groupOfTip_.push_back(groupOf(tips[tip]));
    if (candidates_.isKept(tips[tip])) rules.keep.push_back(tip);
  }
  part.candidates_ = Candidates(tree, rules);
  part.listTips();
  return part;
}

void OpenGroups::listTips() {
  std::vector<TipIndex> sizes(groups_.size());
  forEachIn(0, candidates_.tipCount(), [&](TipIndex tip) {
    if (groupOf(tip) >= 0) ++sizes[groupOf(tip)];
  });
  TipIndex end = 0;
  for (std::int32_t index = 0; index < groupCount(); ++index) {
    Group& group = groups_[index];
    group = {end, end, group.least, std::min(group.most, sizes[index])};
    end += sizes[index];
  }
  tips_.resize(end);
  forEachIn(0, candidates_.tipCount(), [&](TipIndex tip) {
    if (groupOf(tip) >= 0) tips_[groups_[groupOf(tip)].end++] = tip;
  });
}

std::vector<TipIndex> OpenGroups::countsOf(std::span<const TipIndex> tips) const {
  std::vector<TipIndex> counts(groups_.size());
  for (const TipIndex tip : tips) {
    if (candidates_.isFree(tip)) ++counts[groupOf(tip)];
  }
  return counts;
}

bool OpenGroups::allows(std::span<const TipIndex> counts) const {
  return std::ranges::equal(groups_, counts, &Group::allows);
}

}  // namespace phylodpp
