#include "core/requests/grouping.hpp"

#include <cmath>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/requests/choices.hpp"
#include "core/requests/phrases.hpp"
#include "core/tree/place.hpp"

namespace phylodpp {
namespace {

constexpr std::string_view missingName = "(missing)";

struct Grouping {
  GroupRules rules;
  // For each group, its value in each column. A clade has its label or its node's number.
  std::vector<std::vector<std::string>> values;
};

// Splits every group by one more column. Groups stay numbered in the order of their first tips.
void splitBy(const Column& column, Grouping& grouping) {
  const std::span<const std::int32_t> classes = column.classes();
  std::unordered_map<std::int64_t, std::int32_t> numbers;
  std::vector<std::vector<std::string>> values;
  forEachIn(0, column.tipCount(), [&](TipIndex tip) {
    std::int32_t& group = grouping.rules.groupOfTip[tip];
    if (group < 0 || classes[tip] == noClass) {
      group = -1;
      return;
    }
    const std::int64_t key = std::int64_t{group} * column.classCount() + classes[tip];
    const auto [entry, isNew] = numbers.try_emplace(key, static_cast<std::int32_t>(values.size()));
    if (isNew)
      values.emplace_back(grouping.values[group]).emplace_back(column.className(classes[tip]));
    group = entry->second;
  });
  grouping.values = std::move(values);
}

Grouping byColumns(const TipTable& table, const Settings& settings,
                   const std::vector<bool>& takesPart) {
  Grouping grouping{{}, {{}}};
  GroupRules& rules = grouping.rules;
  for (const bool takes : takesPart) rules.groupOfTip.push_back(takes ? 0 : -1);
  for (const std::string& name : settings.groupBy) splitBy(table.column(name), grouping);
  for (const std::vector<std::string>& values : grouping.values) {
    std::string& name = rules.groups.emplace_back().name;
    for (const std::string& value : values) name += concat(name.empty() ? "" : " / ", value);
  }
  for (TipIndex tip = 0; tip < table.tipCount(); ++tip) {
    if (takesPart[tip] && rules.groupOfTip[tip] < 0)
      rules.groupOfTip[tip] = rules.missingGroup = static_cast<std::int32_t>(rules.groups.size());
  }
  if (rules.missingGroup >= 0) {
    rules.groups.emplace_back().name = missingName;
    grouping.values.emplace_back();
  }
  return grouping;
}

Grouping byClades(const TreeFile& file, const Settings& settings,
                  const std::vector<bool>& takesPart) {
  const Tree& tree = file.tree;
  Grouping grouping;
  GroupRules& rules = grouping.rules;
  rules.groupOfTip.assign(tree.tipCount(), -1);
  for (const CladeName& clade : settings.groupClades) {
    const NodeId node = nodeOf(file, clade);
    std::string name = clade.node ? placeOf(tree, node).name : clade.label;
    if (name.empty()) name = describeClade(file, node);
    for (TipIndex tip = tree.firstTip(node); tip < tree.firstTip(tree.end(node)); ++tip) {
      std::int32_t& group = rules.groupOfTip[tip];
      if (group >= 0) {
        throw InputError(Fault("groups-overlap"), "The clades ", inQuotes(rules.groups[group].name),
                         " and ", inQuotes(name), " overlap, and a tip can be in only one group.");
      }
      if (takesPart[tip]) group = static_cast<std::int32_t>(rules.groups.size());
    }
    rules.groups.emplace_back().name = name;
    grouping.values.push_back({clade.node ? std::to_string(node) : clade.label});
  }
  return grouping;
}

// The group of that name, or else all that have the value in one of their columns.
std::vector<std::int32_t> groupsCalled(const Grouping& grouping, std::string_view name) {
  std::vector<std::int32_t> found;
  for (std::int32_t group = 0; group < std::ssize(grouping.values); ++group) {
    if (grouping.rules.groups[group].name == name) return {group};
    const std::vector<std::string>& values = grouping.values[group];
    if (std::ranges::find(values, name) != values.end()) found.push_back(group);
  }
  return found;
}

void setQuotas(const Settings& settings, Grouping& grouping) {
  std::vector<GroupRule>& groups = grouping.rules.groups;
  for (const GroupRule& quota : settings.quotas) {
    const std::vector<std::int32_t> found = groupsCalled(grouping, quota.name);
    if (found.size() == 1) {
      groups[found[0]].min = quota.min;
      groups[found[0]].max = quota.max;
      continue;
    }
    std::vector<std::string> names;
    names.reserve(groups.size());
    for (const GroupRule& group : groups) names.push_back(inQuotes(group.name));
    throw InputError(Fault("unknown-group", {{"group", quota.name}}), "There is no group called ",
                     inQuotes(quota.name), ". ",
                     names.empty() ? "Name a column or clades to group by."
                                   : concat("The groups are ", listed(names, 20), "."));
  }
}

// A target that names several groups is divided evenly among them.
std::vector<double> targetShares(const Shares& shares, const Grouping& grouping,
                                 std::vector<std::string>& notices) {
  const GroupRules& rules = grouping.rules;
  std::vector<std::optional<double>> amounts(rules.groups.size());
  std::optional<double> otherwise;
  std::vector<std::string> absent;
  for (const auto& [name, amount] : shares.targets) {
    if (!(amount >= 0 && std::isfinite(amount))) {
      throw InputError(Fault("bad-option", {{"option", "shares"}}), "The share of ", inQuotes(name),
                       " must be 0 or more, not ", amount, ".");
    }
    const std::vector<std::int32_t> found = groupsCalled(grouping, name);
    for (const std::int32_t group : found)
      amounts[group] = amounts[group].value_or(0) + amount / found.size();
    if (!found.empty()) continue;
    if (name == "default")
      otherwise = amount;
    else
      absent.push_back(inQuotes(name));
  }
  std::vector<double> targets;
  for (std::int32_t group = 0; group < std::ssize(amounts); ++group) {
    if (!amounts[group] && !otherwise && group != rules.missingGroup) {
      throw InputError(Fault("share-missing", {{"group", rules.groups[group].name}}), "The group ",
                       inQuotes(rules.groups[group].name),
                       " has no target share. Give it one, or give one called \"default\".");
    }
    targets.push_back(amounts[group].value_or(otherwise.value_or(0)));
  }
  if (!absent.empty())
    notices.push_back(concat("No tip that takes part is in ", listed(absent, 5),
                             ", so those shares go to the other groups."));
  return targets;
}

// One for each group, and a last one for the tips in none.
std::vector<double> sharesOf(const Shares& shares, const Grouping& grouping,
                             const std::vector<bool>& takesPart,
                             std::vector<std::string>& notices) {
  const GroupRules& rules = grouping.rules;
  if (shares.rule == "even") return std::vector<double>(rules.groups.size() + 1, 1);
  if (shares.rule.empty()) {
    std::vector<double> targets = targetShares(shares, grouping, notices);
    targets.push_back(0);
    return targets;
  }
  if (shares.rule != "size")
    throw InputError(Fault("bad-option", {{"option", "shares"}}),
                     "Shares are even, size, or a table of targets.");
  std::vector<double> sizes(rules.groups.size() + 1);
  for (std::size_t tip = 0; tip < rules.groupOfTip.size(); ++tip) {
    const std::int32_t group = rules.groupOfTip[tip];
    if (takesPart[tip]) ++(group < 0 ? sizes.back() : sizes[group]);
  }
  return sizes;
}

}  // namespace

GroupRules groupRulesFor(const TreeFile& file, const TipTable& table, const Settings& settings,
                         const std::vector<bool>& takesPart, std::vector<std::string>& notices) {
  if (!settings.groupBy.empty() && !settings.groupClades.empty()) {
    throw InputError(Fault("options-conflict", {{"option", "groupBy"}, {"other", "groupClades"}}),
                     "Group by columns or by clades, not by both.");
  }
  Grouping grouping;
  if (!settings.groupBy.empty()) grouping = byColumns(table, settings, takesPart);
  if (!settings.groupClades.empty()) grouping = byClades(file, settings, takesPart);
  setQuotas(settings, grouping);
  GroupRules& rules = grouping.rules;
  rules.minPerGroup = settings.minPerGroup;
  rules.maxPerGroup = settings.maxPerGroup;
  // With k, the limits are of the whole sample. Without it, what is kept comes on top of them.
  rules.keptMayExceed = !settings.k || settings.focal;
  if (settings.shares) rules.shares = sharesOf(*settings.shares, grouping, takesPart, notices);
  if (!rules.groupOfTip.empty() && !rules.setsLimits())
    notices.emplace_back(
        "The groups have no minimum, maximum or shares, so they do not affect the sample.");
  return std::move(rules);
}

}  // namespace phylodpp
