#include "core/runs/sample.hpp"

#include <algorithm>

#include "core/runs/drawing.hpp"
#include "core/runs/preference.hpp"

namespace phylodpp {
namespace {

bool avoidsIdenticalTips(const Plan& plan) {
  const bool seesLengths = plan.method == Method::spread || plan.kernel == KernelKind::unrooted ||
                           plan.kernel == KernelKind::lengths;
  const LengthSummary& lengths = plan.tree.lengthSummary();
  return seesLengths && lengths.positive < plan.tree.nodeCount() - 1 && plan.strength > 0 &&
         plan.method != Method::proportional;
}

std::optional<Scorer> scorerFor(const Plan& plan, bool isWanted) {
  if (!isWanted) return std::nullopt;
  return std::optional<Scorer>(std::in_place, plan.tree, plan.kernel, plan.candidates);
}

Sample finished(Sample result, const Plan& plan, const std::optional<Scorer>& scorer) {
  result.method = nameOf(plan.method);
  result.kernel = nameOf(plan.kernel);
  result.lengths = lengthsNames[static_cast<std::size_t>(plan.lengths)];
  result.k = static_cast<TipIndex>(std::ssize(result.tips) / plan.draws);
  for (std::int64_t draw = 0; draw < plan.draws; ++draw) {
    const std::span<TipIndex> tips = std::span(result.tips).subspan(draw * result.k, result.k);
    const TipIndex changed = plan.ranks.empty() ? 0 : giveWay(plan, tips);
    if (draw == 0) result.gaveWay = changed;
    if (changed > 0) {
      result.optimality.reset();
      result.tiedPicks.reset();
    }
    std::ranges::sort(tips);
    if (scorer) result.scores.push_back(scorer->score(tips));
  }
  result.identicalPicks =
      avoidsIdenticalTips(plan) && anyCoincide(plan.tree, std::span(result.tips).first(result.k));
  return result;
}

}  // namespace

Sample sample(const Plan& plan, bool withScores, const Progress& progress) {
  // First, since a kernel that is too large is refused here.
  const std::optional<Scorer> scorer = scorerFor(plan, withScores);
  Sample result;
  if (optimises(plan.method)) {
    Optimum optimum = optimise(plan, progress);
    result.tips = std::move(optimum.tips);
    result.optimality = optimum.optimality;
    result.tiedPicks = optimum.tiedPicks;
  } else {
    Drawn drawn = drawAll(plan, progress);
    result.tips = std::move(drawn.tips);
    result.steps = drawn.steps;
  }
  return finished(std::move(result), plan, scorer);
}

Sample sampleOf(const Plan& plan, std::vector<TipIndex> tips, bool withScores) {
  Sample result;
  result.tips = std::move(tips);
  return finished(std::move(result), plan, scorerFor(plan, withScores));
}

}  // namespace phylodpp
