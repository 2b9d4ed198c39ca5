#include "core/runs/sample.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/selection/cover.hpp"
#include "core/selection/quota_medoids.hpp"

namespace phylodpp {
namespace {

void pickMostDiverse(const Plan& plan, Sample& result) {
  const auto pdOf = [&](std::vector<TipIndex>& tips) {
    std::ranges::sort(tips);
    const Diversity diversity =
        diversityOf(plan.tree, spanOf(plan.tree, tipNodes(plan.tree, tips)));
    return plan.pdKind() == PdKind::rooted ? diversity.rootedPd : diversity.pd;
  };
  result.tips = maxPd(plan.tree, plan.pdKind(), plan.candidates, plan.candidates.kept(), plan.k);
  const double best = pdOf(result.tips);
  result.optimality = {best, best};
  if (!plan.quotas.active()) return;
  result.tips = greedyPd(plan.tree, plan.pdKind(), plan.candidates, plan.quotas, plan.k);
  const double reached = pdOf(result.tips);
  if (reached >= best * (1 - 1e-12)) return;
  result.optimality = {reached, best};
  result.notices.emplace_back(
      "With limits per group, max-pd is greedy and not proven best. Its bound is the best PD "
      "without the limits.");
}

void pickMedoids(const Plan& plan, Sample& result, const Progress& progress) {
  const TipCost cost(plan.tree, plan.candidates, plan.radius, plan.binary);
  Medoids found =
      plan.quotas.active()
          ? quotaMedoids(plan.tree, plan.candidates, plan.quotas, cost, plan.k, progress)
          : medoids(plan.tree, plan.candidates, cost, plan.k, progress);
  result.tips = std::move(found.tips);
  result.optimality = {found.cost, found.bound};
  if (found.bound == found.cost) return;
  const double percent = std::ceil(1e5 * (found.cost - found.bound) / found.cost) / 1e3;
  result.notices.push_back(
      concat("These medoids are not proven best, but no set costs more than ", percent, "% less."));
}

void drawReplicates(const Plan& plan, Sample& result, const Progress& progress) {
  const std::unique_ptr<Sampler> sampler = plan.makeSampler();
  for (std::int64_t done = 0; done < plan.draws; ++done) {
    const Progress overall = [&](double share) {
      progress((static_cast<double>(done) + share) / static_cast<double>(plan.draws));
    };
    Random random(plan.seed, plan.firstDraw + done);
    const std::vector<TipIndex> tips = sampler->draw(random, overall);
    result.tips.insert(result.tips.end(), tips.begin(), tips.end());
    overall(1);
  }
}

bool avoidsIdenticalTips(const Plan& plan) {
  const bool seesLengths =
      plan.kernel == KernelKind::unrooted || plan.kernel == KernelKind::lengths;
  const LengthSummary& lengths = plan.tree.lengthSummary();
  return seesLengths && lengths.positive < plan.tree.nodeCount() - 1 && plan.strength > 0 &&
         plan.method != Method::proportional;
}

}  // namespace

Sample sample(const Plan& plan, bool withScores, const Progress& progress) {
  Sample result;
  result.method = nameOf(plan.method);
  result.kernel = nameOf(plan.kernel);
  result.notices = plan.notices;
  if (plan.method == Method::chain) result.steps = static_cast<double>(plan.steps);
  // First, since a kernel that is too large is refused here.
  std::optional<Scorer> scorer;
  if (withScores) scorer.emplace(plan.tree, plan.kernel, plan.candidates);

  if (plan.method == Method::maxPd) {
    pickMostDiverse(plan, result);
  } else if (plan.method == Method::medoids) {
    pickMedoids(plan, result, progress);
  } else if (plan.method == Method::cover) {
    result.tips = smallestCover(plan.tree, plan.candidates, plan.radius);
    const auto size = static_cast<double>(result.tips.size());
    result.optimality = {size, size};
  } else {
    drawReplicates(plan, result, progress);
  }

  result.k = static_cast<TipIndex>(std::ssize(result.tips) / plan.draws);
  for (std::int64_t draw = 0; draw < plan.draws; ++draw) {
    const std::span<TipIndex> tips = std::span(result.tips).subspan(draw * result.k, result.k);
    std::ranges::sort(tips);
    if (scorer) result.scores.push_back(scorer->score(tips));
  }
  if (avoidsIdenticalTips(plan) && anyCoincide(plan.tree, std::span(result.tips).first(result.k))) {
    result.notices.emplace_back(
        "Some picks are identical, at distance 0 from each other: k or the constraints call for "
        "more tips than are distinct.");
  }
  return result;
}

}  // namespace phylodpp
