#include "core/runs/sample.hpp"

#include <algorithm>

#include "core/runs/drawing.hpp"

namespace phylodpp {
namespace {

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
  // First, since a kernel that is too large is refused here.
  std::optional<Scorer> scorer;
  if (withScores) scorer.emplace(plan.tree, plan.kernel, plan.candidates);

  if (optimises(plan.method)) {
    Optimum optimum = optimise(plan, progress);
    result.tips = std::move(optimum.tips);
    result.optimality = optimum.optimality;
  } else {
    Drawn drawn = drawAll(plan, progress);
    result.tips = std::move(drawn.tips);
    result.steps = drawn.steps;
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
