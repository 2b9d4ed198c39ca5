#include "core/sampling/quotas.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/sampling/shares.hpp"

namespace phylodpp {
namespace {

constexpr TipIndex unlimited = std::numeric_limits<TipIndex>::max();

TipIndex limitOf(std::optional<double> limit, std::string_view what, TipIndex otherwise) {
  return limit ? static_cast<TipIndex>(wholeNumber(*limit, what, 0, unlimited)) : otherwise;
}

// By group, with a last entry for the tips in none.
struct Limits {
  std::vector<TipIndex> kept;
  std::vector<TipIndex> min;
  std::vector<TipIndex> max;
  // Whether every tip that can be picked is in a group with a maximum.
  bool bindsAll = true;
};

std::int32_t groupOrLast(const GroupRules& rules, TipIndex tip) {
  const auto named = static_cast<std::int32_t>(rules.groups.size());
  const std::int32_t group = rules.groupOfTip[tip];
  return group < 0 || group > named ? named : group;
}

Limits limitsOf(const GroupRules& rules, const Candidates& candidates) {
  if (std::ssize(rules.groupOfTip) != candidates.tipCount()) {
    throw InputError(Fault("no-groups"),
                     "Limits per group need groups: name a metadata column or some clades.");
  }
  const auto named = static_cast<std::int32_t>(rules.groups.size());
  std::vector<TipIndex> eligible(named + 1);
  Limits limits{std::vector<TipIndex>(named + 1), {}, {}};
  for (TipIndex tip = 0; tip < candidates.tipCount(); ++tip)
    eligible[groupOrLast(rules, tip)] += candidates.isEligible(tip) ? 1 : 0;
  for (const TipIndex tip : candidates.kept()) ++limits.kept[groupOrLast(rules, tip)];

  const TipIndex usualMin = limitOf(rules.minPerGroup, "The minimum per group", 0);
  const TipIndex usualMax = limitOf(rules.maxPerGroup, "The maximum per group", unlimited);
  if (usualMin > usualMax) {
    throw InputError(Fault("limits-conflict"), "The minimum per group, ", usualMin,
                     ", is above the maximum, ", usualMax, ".");
  }
  for (std::int32_t group = 0; group < named; ++group) {
    const GroupRule& rule = rules.groups[group];
    const TipIndex kept = limits.kept[group];
    const std::string name = concat("group ", inQuotes(rule.name));
    const auto conflict = [&] { return Fault("limits-conflict", {{"group", rule.name}}); };
    // A group's own limit beats the other limit that holds for all.
    const TipIndex ownMin = limitOf(rule.min, concat("The minimum of ", name), 0);
    const TipIndex max = limitOf(rule.max, concat("The maximum of ", name),
                                 std::max({usualMax, ownMin, rules.keptMayExceed ? kept : 0}));
    const TipIndex owed = group == rules.missingGroup ? 0 : usualMin;
    const TipIndex min = rule.min ? ownMin : std::min({owed, max, eligible[group]});
    if (min > max)
      throw InputError(conflict(), "The minimum of ", name, ", ", min, ", is above its maximum, ",
                       max, ".");
    if (min > eligible[group]) {
      throw InputError(conflict(), "The minimum of ", name, " is ", min, ", but only ",
                       eligible[group], " of its tips can be picked.");
    }
    if (kept > max) {
      throw InputError(conflict(), "The maximum of ", name, " is ", max, ", but it has ",
                       counted(kept, "kept tip"), ".");
    }
    limits.min.push_back(std::max(min, kept));
    limits.max.push_back(std::min(max, eligible[group]));
    limits.bindsAll = limits.bindsAll && max != unlimited;
  }
  limits.min.push_back(limits.kept[named]);
  limits.max.push_back(eligible[named]);
  limits.bindsAll = limits.bindsAll && eligible[named] == limits.kept[named];
  return limits;
}

void checkRoomFor(TipIndex k, const Limits& limits, const GroupRules& rules, bool anyKept) {
  const std::int64_t needed = std::reduce(limits.min.begin(), limits.min.end(), std::int64_t{0});
  const std::int64_t allowed = std::reduce(limits.max.begin(), limits.max.end(), std::int64_t{0});
  const std::string groups = counted(std::ssize(rules.groups), "group");
  if (needed > k) {
    const double each = rules.minPerGroup.value_or(0);
    const bool even =
        static_cast<double>(needed) == static_cast<double>(rules.groups.size()) * each;
    throw InputError(Fault("k-too-small", {{"k", k}, {"least", needed}}),
                     even ? concat(groups, " at ", each, " each")
                          : concat("The minimums of ", groups, anyKept ? " and the kept tips" : ""),
                     " need ", needed, "; k is ", k, ".");
  }
  if (allowed < k) {
    throw InputError(Fault("k-too-large", {{"k", k}, {"most", allowed}}), "The maximums of ",
                     groups, " allow ", allowed, "; k is ", k, ".");
  }
}

}  // namespace

bool GroupRules::setsLimits() const {
  return minPerGroup || maxPerGroup || !shares.empty() ||
         std::ranges::any_of(groups, [](const GroupRule& group) { return group.min || group.max; });
}

std::optional<TipIndex> impliedSize(const GroupRules& rules, const Candidates& candidates) {
  if (!rules.setsLimits() || !rules.shares.empty()) return std::nullopt;
  const Limits limits = limitsOf(rules, candidates);
  if (!limits.bindsAll) return std::nullopt;
  return std::reduce(limits.max.begin(), limits.max.end());
}

Quotas::Quotas(const GroupRules& rules, const Candidates& candidates, TipIndex k) {
  if (!rules.setsLimits()) return;
  Limits limits = limitsOf(rules, candidates);
  checkRoomFor(k, limits, rules, !candidates.kept().empty());
  if (!rules.shares.empty()) {
    const std::int32_t missing = rules.missingGroup;
    const TipIndex owedToMissing = missing < 0 ? 0 : limits.min[missing];
    narrowToShares(rules.shares, k, limits.min, limits.max);
    if (missing >= 0) limits.min[missing] = owedToMissing;
  }
  min_ = std::move(limits.min);
  max_ = std::move(limits.max);
  groupOfTip_.resize(candidates.tipCount());
  for (TipIndex tip = 0; tip < candidates.tipCount(); ++tip)
    groupOfTip_[tip] = groupOrLast(rules, tip);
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
