#include "core/requests/report.hpp"

#include "core/base/text.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

std::vector<GroupCount> groupCounts(const Resolved& run, const Plan& plan,
                                    std::span<const TipIndex> picks) {
  const GroupRules& rules = run.groups;
  std::vector<GroupCount> groups;
  groups.reserve(rules.groups.size());
  for (const GroupRule& rule : rules.groups) {
    groups.push_back({.name = rule.name,
                      .missing = std::ssize(groups) == rules.missingGroup,
                      .hasOwnLimits = rule.min || rule.max});
  }
  for (TipIndex tip = 0; tip < std::ssize(rules.groupOfTip); ++tip) {
    if (rules.groupOfTip[tip] < 0) continue;
    GroupCount& group = groups[rules.groupOfTip[tip]];
    group.tips += plan.candidates.isCounted(tip) ? 1 : 0;
    group.eligible += plan.candidates.isEligible(tip) ? 1 : 0;
  }
  for (const TipIndex tip : picks) {
    if (!groups.empty() && rules.groupOfTip[tip] >= 0) ++groups[rules.groupOfTip[tip]].picks;
  }
  return groups;
}

}  // namespace

Facts factsOf(const Resolved& run, const Plan& plan, const Sample& sample) {
  Facts facts = run.facts;
  const std::span<const TipIndex> picks = std::span(sample.tips).first(sample.k);
  facts.eligible = plan.candidates.eligibleCount();
  facts.usesSeed = optimises(plan.method) ? plan.draws > 1 || plan.firstDraw > 0 : !plan.isForced();
  facts.groups = groupCounts(run, plan, picks);
  facts.tiedPicks = sample.tiedPicks;
  facts.gaveWay = sample.gaveWay;
  facts.identicalPicks = sample.identicalPicks;
  if (plan.budget) {
    double spent = 0;
    for (const TipIndex tip : picks) spent += plan.costs[tip];
    // The optimiser adds the costs exactly, so any excess here is rounding.
    facts.spent = std::min(spent, *plan.budget);
  }
  if (plan.lossTree && facts.risk) {
    const Tree& losses = *plan.lossTree;
    const double whole = losses.lengthSummary().totalAsWritten;
    const double saved = diversityOf(losses, spanOf(losses, tipNodes(losses, picks))).rootedPd;
    facts.risk->expectedLoss = whole;
    facts.risk->expectedLossWithPicks =
        sample.k == facts.counted ? 0 : std::max(0.0, whole - saved);
  }
  return facts;
}

Reasons reasonsFor(const Resolved& run, const Plan& plan, std::span<const TipIndex> picks) {
  // The first five are in the order of Standing.
  enum Reason : std::int32_t { picked = 5, weightless, groupFull, firstFilter };
  Reasons found{{"not picked", "kept", "focal", "near a focal tip", "excluded",
                 concat("picked by ", nameOf(plan.method),
                        plan.ranks.empty() ? "" : ", or preferred to its pick"),
                 "weight 0", "not picked, and its group has as many picks as it may"},
                {}};
  for (const FilterCount& filter : run.facts.filters)
    found.reasons.push_back(concat("filtered out: only tips ", filter.rule, " take part"));

  checkTips(plan.tree, picks);
  const Quotas& quotas = plan.quotas;
  std::vector<TipIndex> ofGroup(std::max(quotas.groupCount(), 1));
  for (const TipIndex tip : picks) ++ofGroup[quotas.groupOf(tip)];
  const auto reasonOf = [&](TipIndex tip) -> std::int32_t {
    const Standing standing = run.standing(tip);
    if (standing == Standing::filtered) return firstFilter + run.filtersPassed[tip];
    if (standing != Standing::free) return static_cast<std::int32_t>(standing);
    if (!plan.candidates.isEligible(tip)) return weightless;
    const std::int32_t group = quotas.groupOf(tip);
    return quotas.active() && ofGroup[group] == quotas.max(group) ? groupFull : 0;
  };
  for (TipIndex tip = 0; tip < plan.tree.tipCount(); ++tip)
    found.reasonOfTip.push_back(reasonOf(tip));
  for (const TipIndex tip : picks) {
    if (run.standing(tip) == Standing::free) found.reasonOfTip[tip] = picked;
  }
  return found;
}

}  // namespace phylodpp
