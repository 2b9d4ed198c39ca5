#include "core/sampling/quotas.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/numbers.hpp"

namespace phylodpp {
namespace {

constexpr TipIndex unlimited = std::numeric_limits<TipIndex>::max();

TipIndex limitOf(std::optional<double> limit, std::string_view what, TipIndex otherwise) {
  return limit ? static_cast<TipIndex>(wholeNumber(*limit, what, 0, unlimited)) : otherwise;
}

}  // namespace

bool GroupRules::setsLimits() const {
  return minPerGroup || maxPerGroup ||
         std::ranges::any_of(groups, [](const GroupRule& group) { return group.min || group.max; });
}

Quotas::Quotas(const GroupRules& rules, const Candidates& candidates, TipIndex k,
               std::vector<std::string>& notices) {
  if (!rules.setsLimits()) return;
  if (std::ssize(rules.groupOfTip) != candidates.tipCount()) {
    throw InputError("Limits per group need groups: name a metadata column or some clades.");
  }
  const auto named = static_cast<std::int32_t>(rules.groups.size());
  groupOfTip_ = rules.groupOfTip;
  std::vector<TipIndex> eligible(named + 1);
  std::vector<TipIndex> kept(named + 1);
  for (TipIndex tip = 0; tip < candidates.tipCount(); ++tip) {
    std::int32_t& group = groupOfTip_[tip];
    if (group < 0 || group > named) group = named;
    eligible[group] += candidates.isEligible(tip) ? 1 : 0;
    kept[group] += candidates.isKept(tip) ? 1 : 0;
  }

  const TipIndex usualMin = limitOf(rules.minPerGroup, "The minimum per group", 0);
  const TipIndex usualMax = limitOf(rules.maxPerGroup, "The maximum per group", unlimited);
  if (usualMin > usualMax) {
    throw InputError("The minimum per group, ", usualMin, ", is above the maximum, ", usualMax,
                     ".");
  }
  std::int32_t tooSmall = 0;
  for (std::int32_t group = 0; group < named; ++group) {
    const GroupRule& rule = rules.groups[group];
    const std::string name = concat("group ", inQuotes(rule.name));
    // A group's own limit beats the other limit that holds for all.
    const TipIndex ownMin = limitOf(rule.min, concat("The minimum of ", name), 0);
    const TipIndex max =
        limitOf(rule.max, concat("The maximum of ", name), std::max(usualMax, ownMin));
    const TipIndex min = rule.min ? ownMin : std::min({usualMin, max, eligible[group]});
    tooSmall += !rule.min && eligible[group] < usualMin ? 1 : 0;
    if (min > max)
      throw InputError("The minimum of ", name, ", ", min, ", is above its maximum, ", max, ".");
    if (min > eligible[group]) {
      throw InputError("The minimum of ", name, " is ", min, ", but only ", eligible[group],
                       " of its tips can be picked.");
    }
    if (kept[group] > max) {
      throw InputError("The maximum of ", name, " is ", max, ", but it has ",
                       counted(kept[group], "kept tip"), ".");
    }
    min_.push_back(std::max(min, kept[group]));
    max_.push_back(std::min(max, eligible[group]));
  }
  min_.push_back(kept[named]);
  max_.push_back(eligible[named]);

  const std::int64_t needed = std::reduce(min_.begin(), min_.end(), std::int64_t{0});
  const std::int64_t allowed = std::reduce(max_.begin(), max_.end(), std::int64_t{0});
  const std::string groups = counted(named, "group");
  if (needed > k) {
    const bool even = needed == std::int64_t{named} * usualMin;
    throw InputError(even ? concat(groups, " at ", usualMin, " each")
                          : concat("The minimums of ", groups,
                                   candidates.kept().empty() ? "" : " and the kept tips"),
                     " need ", needed, "; k is ", k, ".");
  }
  if (allowed < k)
    throw InputError("The maximums of ", groups, " allow ", allowed, "; k is ", k, ".");
  if (tooSmall > 0) {
    const std::string lack =
        usualMin == 1
            ? " no tip that can be picked."
            : concat(" fewer than ", usualMin, " tips to pick from, so all of those are picked.");
    notices.push_back(counted(tooSmall, "group has", "groups have") + lack);
  }
  if (eligible[named] > 0) {
    notices.push_back(concat(counted(eligible[named], "tip is", "tips are"),
                             " in no group, where no limit applies."));
  }
}

Quotas::Tally::Tally(const Quotas& quotas, TipIndex k)
    : quotas_(quotas),
      counts_(quotas.min_.size()),
      spare_(k - std::reduce(quotas.min_.begin(), quotas.min_.end())) {}

bool Quotas::Tally::allowsAdding(TipIndex tip) const {
  if (!quotas_.active()) return true;
  const std::int32_t group = quotas_.groupOf(tip);
  return counts_[group] < (spare_ > 0 ? quotas_.max_ : quotas_.min_)[group];
}

bool Quotas::Tally::allowsSwap(TipIndex out, TipIndex in) const {
  const std::int32_t from = quotas_.groupOf(out);
  const std::int32_t to = quotas_.groupOf(in);
  return from == to || (counts_[from] > quotas_.min_[from] && counts_[to] < quotas_.max_[to]);
}

void Quotas::Tally::change(TipIndex tip, int by) {
  if (!quotas_.active()) return;
  const std::int32_t group = quotas_.groupOf(tip);
  if (std::max(counts_[group], counts_[group] + by) > quotas_.min_[group]) spare_ -= by;
  counts_[group] += by;
}

}  // namespace phylodpp
