#include "core/sampling/candidates.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/tree/span.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

void checkWeights(const Tree& tree, const std::vector<double>& weights) {
  if (std::ssize(weights) != tree.tipCount()) {
    throw InputError("There are ", counted(std::ssize(weights), "weight"), " for ",
                     counted(tree.tipCount(), "tip"), ".");
  }
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    const double weight = weights[tip];
    if (weight == 0 || (weight >= lightestWeight && weight <= heaviestWeight)) continue;
    throw InputError("The weight of ", inQuotes(tree.tipName(tip)), " is ", weight,
                     ". A weight is 0, or from ", lightestWeight, " to ", heaviestWeight, ".");
  }
}

template <typename Test>
std::vector<TipIndex> tipsWhere(TipIndex tipCount, Test test) {
  std::vector<TipIndex> tips(tipCount);
  std::size_t found = 0;
  forEachIn(0, tipCount, [&](TipIndex tip) {
    if (test(tip)) tips[found++] = tip;
  });
  tips.resize(found);
  return tips;
}

}  // namespace

Candidates::Candidates(const Tree& tree, const TipRules& rules, WeightMeans meaning)
    : tipCount_(tree.tipCount()),
      eligibleCount_(tipCount_),
      kept_(tipIndices(tree, tipSet(tree, rules.keep))),
      weights_(rules.weights) {
  if (kept_.empty() && rules.exclude.empty() && rules.filtered.empty() && weights_.empty()) return;
  checkTips(tree, rules.exclude);
  checkTips(tree, rules.filtered);
  roles_.assign(tipCount_, Role::free);
  if (hasWeights()) checkWeights(tree, weights_);
  if (hasWeights() && meaning == WeightMeans::chance) {
    std::ranges::transform(weights_, roles_.begin(),
                           [](double weight) { return weight > 0 ? Role::free : Role::barred; });
  }
  for (const TipIndex tip : kept_) roles_[tip] = Role::kept;
  for (const TipIndex tip : rules.exclude) {
    if (isKept(tip)) throw InputError(inQuotes(tree.tipName(tip)), " is both kept and excluded.");
    roles_[tip] = rules.ignoreExcluded ? Role::ignored : Role::barred;
  }
  for (const TipIndex tip : rules.filtered) {
    if (!isKept(tip)) roles_[tip] = Role::ignored;
  }
  eligibleCount_ = std::ranges::count(roles_, Role::free) + std::ssize(kept_);
}

std::vector<TipIndex> Candidates::freeTips() const {
  return tipsWhere(tipCount_, [&](TipIndex tip) { return isFree(tip); });
}

std::vector<TipIndex> Candidates::eligibleTips() const {
  return tipsWhere(tipCount_, [&](TipIndex tip) { return isEligible(tip); });
}

}  // namespace phylodpp
