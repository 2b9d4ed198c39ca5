#include "core/runs/optimise.hpp"

#include <algorithm>

#include "core/selection/cover.hpp"
#include "core/selection/quota_medoids.hpp"
#include "core/selection/scores.hpp"

namespace phylodpp {
namespace {

void pickMostDiverse(const Plan& plan, Optimum& result) {
  const auto pdOf = [&](std::vector<TipIndex>& tips) {
    std::ranges::sort(tips);
    const Diversity diversity =
        diversityOf(plan.valuedTree(), spanOf(plan.tree, tipNodes(plan.tree, tips)));
    return plan.pdKind() == PdKind::rooted ? diversity.rootedPd : diversity.pd;
  };
  result.tips =
      maxPd(plan.valuedTree(), plan.pdKind(), plan.candidates, plan.candidates.kept(), plan.k);
  const double best = pdOf(result.tips);
  result.optimality = {best, best};
  if (!plan.quotas.active()) return;
  result.tips = greedyPd(plan.valuedTree(), plan.pdKind(), plan.candidates, plan.quotas, plan.k);
  const double reached = pdOf(result.tips);
  if (reached >= best * (1 - 1e-12)) return;
  result.optimality = {reached, best};
}

void pickMedoids(const Plan& plan, Optimum& result, const Progress& progress) {
  const TipCost cost(plan.tree, plan.candidates, plan.radius, plan.binary);
  Medoids found =
      plan.quotas.active()
          ? quotaMedoids(plan.tree, plan.candidates, plan.quotas, cost, plan.k, progress)
          : medoids(plan.tree, plan.candidates, cost, plan.k, progress);
  result.tips = std::move(found.tips);
  result.optimality = {found.cost, found.bound};
}

}  // namespace

Optimum optimise(const Plan& plan, const Progress& progress) {
  Optimum result;
  if (plan.method == Method::maxPd) {
    pickMostDiverse(plan, result);
  } else if (plan.method == Method::cover) {
    result.tips = smallestCover(plan.tree, plan.candidates, plan.radius);
    const auto size = static_cast<double>(result.tips.size());
    result.optimality = {size, size};
  } else {
    pickMedoids(plan, result, progress);
  }
  return result;
}

}  // namespace phylodpp
