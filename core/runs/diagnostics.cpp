#include "core/runs/diagnostics.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/runs/live_chain.hpp"
#include "core/sampling/convergence.hpp"
#include "core/sampling/theory.hpp"

namespace phylodpp {
namespace {

constexpr std::int64_t traceLength = 100;
constexpr int exactDraws = 400;

double known(std::optional<double> logDet) {
  if (logDet) return *logDet;
  throw InputError(
      "A set has determinant 0, so log det cannot be traced. Either k is above the "
      "number of distinct places in the tree, or the chain needs more steps.");
}

Spread exactSpread(const Plan& plan) {
  const Scorer scorer(plan.tree, plan.kernel, plan.candidates);
  const std::unique_ptr<Sampler> sampler = plan.makeExactSampler();
  Random random(plan.seed, plan.draws);
  std::vector<double> logDets;
  for (int draw = 0; draw < exactDraws; ++draw) {
    std::vector<TipIndex> tips = sampler->draw(random, ignoreProgress);
    std::ranges::sort(tips);
    logDets.push_back(known(scorer.logDet(tips)));
  }
  return spreadOf(logDets);
}

}  // namespace

Diagnostics diagnose(const Tree& tree, const Request& request, const Progress& progress) {
  LiveChain chain(tree, request);
  const Plan& plan = chain.plan();
  const std::int64_t stride = plan.steps / (2 * traceLength);
  if (stride == 0) throw InputError("Diagnostics need at least ", 2 * traceLength, " steps.");

  Diagnostics result;
  result.steps = static_cast<double>(plan.steps);
  std::vector<std::vector<double>> traces(plan.draws);
  for (std::int64_t draw = 0; draw < plan.draws; ++draw) {
    chain.restart(draw);
    chain.advance(plan.steps - stride * traceLength);
    for (std::int64_t point = 1; point <= traceLength; ++point) {
      traces[draw].push_back(known(chain.advance(stride).logDet));
      progress(static_cast<double>(draw * traceLength + point) /
               static_cast<double>(plan.draws * traceLength));
    }
    result.meanLogDet += spreadOf(traces[draw]).mean / static_cast<double>(plan.draws);
  }
  const Convergence convergence = convergenceOf(traces);
  result.rHat = convergence.rHat;
  result.effectiveSize = convergence.effectiveSize;
  if (plan.strength != 1 || plan.quotas.active()) return result;

  const Spread exact = exactSpread(plan);
  result.exactMeanLogDet = exact.mean;
  result.distanceFromExact =
      (result.meanLogDet - exact.mean) / std::max(std::sqrt(exact.variance), 1e-6);
  if (plan.kernel == KernelKind::ancestors && !plan.candidates.hasRules()) {
    result.mixingBound = mixingBound(tree.tipCount(), plan.k, tree.height(), 0.01);
  }
  return result;
}

}  // namespace phylodpp
