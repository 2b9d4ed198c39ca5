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
// Looser than the usual 1.01. That is for averages over a chain, while a draw takes only its last
// set, and has forgotten its start long before.
constexpr double highestRHat = 1.2;

// The sets that one chain, or the exact sampler, has shown.
struct Trace {
  void add(const Tree& tree, std::span<const TipIndex> tips, std::optional<double> logDet) {
    if (logDet) logDets.push_back(*logDet);
    pds.push_back(diversityOf(tree, spanOf(tree, tipNodes(tree, tips))).rootedPd);
  }
  bool hasEveryLogDet() const { return logDets.size() == pds.size(); }

  std::vector<double> logDets;
  std::vector<double> pds;
};

// Runs every chain to its second half, and then looks at it `points` times.
std::vector<Trace> traceChains(LiveChain& chain, std::int64_t points, TipTally& tally,
                               const Progress& progress) {
  const Plan& plan = chain.plan();
  const std::int64_t stride = plan.steps / (2 * traceLength);
  if (stride == 0) throw InputError("Diagnostics need at least ", 2 * traceLength, " steps.");
  std::vector<Trace> traces(plan.draws);
  for (std::int64_t draw = 0; draw < plan.draws; ++draw) {
    chain.restart(draw);
    chain.advance(plan.steps - stride * traceLength);
    for (std::int64_t point = 1; point <= points; ++point) {
      const ChainFrame frame = chain.advance(stride);
      traces[draw].add(plan.tree, frame.members, frame.logDet);
      tally.add(frame.members);
      progress(static_cast<double>(draw * points + point) /
               static_cast<double>(plan.draws * points));
    }
    tally.endChain();
  }
  return traces;
}

std::optional<Trace> traceExactDraws(const Plan& plan, TipTally& tally) {
  const std::unique_ptr<Sampler> sampler = makeExactSampler(plan);
  if (!sampler) return std::nullopt;
  const Scorer scorer(plan.tree, plan.kernel, plan.candidates);
  Random random(plan.seed, plan.draws);
  Trace trace;
  for (int draw = 0; draw < exactDraws; ++draw) {
    std::vector<TipIndex> tips = sampler->draw(random, ignoreProgress);
    std::ranges::sort(tips);
    trace.add(plan.tree, tips, scorer.logDet(tips));
    tally.add(tips);
  }
  tally.endChain();
  return trace;
}

void compareScores(const std::vector<Trace>& traces, const std::optional<Trace>& exact,
                   Diagnostics& result) {
  const bool byLogDet =
      std::ranges::all_of(traces, &Trace::hasEveryLogDet) && (!exact || exact->hasEveryLogDet());
  const auto score = byLogDet ? &Trace::logDets : &Trace::pds;
  std::vector<std::vector<double>> scores;
  double mean = 0;
  for (const Trace& trace : traces) {
    scores.push_back(trace.*score);
    mean += spreadOf(trace.*score).mean / static_cast<double>(traces.size());
  }
  const Convergence convergence = convergenceOf(scores);
  result.rHat = convergence.rHat;
  result.effectiveSize = convergence.effectiveSize;
  if (byLogDet) result.meanLogDet = mean;
  if (!exact) return;
  const Spread expected = spreadOf((*exact).*score);
  if (byLogDet) result.exactMeanLogDet = expected.mean;
  // Where one set takes nearly every draw, the exact draws may show no variance at all.
  double variance = 0;
  for (const std::vector<double>& each : scores)
    variance += spreadOf(each).variance / static_cast<double>(scores.size());
  if (expected.variance > 1e-12) variance = expected.variance;
  result.distanceFromExact = (mean - expected.mean) / std::max(std::sqrt(variance), 1e-6);
}

// Whether at least half of the chains drift, each compared only with itself.
bool isClimbing(const std::vector<Trace>& traces) {
  const auto halvesDiffer = [](const Trace& trace) {
    return convergenceOf({trace.hasEveryLogDet() ? trace.logDets : trace.pds}).rHat > highestRHat;
  };
  return 2 * std::ranges::count_if(traces, halvesDiffer) >= std::ssize(traces);
}

}  // namespace

Diagnostics diagnose(const Tree& tree, const Request& request, const Progress& progress) {
  LiveChain chain(tree, request);
  const Plan& plan = chain.plan();
  Diagnostics result;
  result.method = nameOf(plan.method);
  result.steps = static_cast<double>(plan.steps);

  TipTally ofExact(tree.tipCount());
  const std::optional<Trace> exact = traceExactDraws(plan, ofExact);
  TipTally tally = ofExact;
  std::vector<Trace> traces = traceChains(chain, traceLength, tally, progress);
  compareScores(traces, exact, result);
  result.tipRHat = tally.rHat();
  if (!tally.stuckTips().empty()) {
    // A tip that moves seldom can look stuck by chance, so the chains get twice the steps.
    tally = ofExact;
    traces = traceChains(chain, 3 * traceLength, tally, ignoreProgress);
    result.stuckTips = tally.stuckTips();
  }

  const bool scoresAgree =
      result.rHat <= highestRHat && std::abs(result.distanceFromExact.value_or(0)) <= 1;
  result.verdict = scoresAgree && result.tipRHat <= highestRHat ? "mixed" : "not-mixed";
  // Chains that are still climbing from their starts hold different tips too.
  if (!result.stuckTips.empty() && !isClimbing(traces)) result.verdict = "separate-modes";

  if (plan.method == Method::chain && plan.kernel == KernelKind::ancestors && plan.strength == 1 &&
      !plan.candidates.hasRules() && !plan.quotas.active()) {
    result.mixingBound = mixingBound(tree.tipCount(), plan.k, tree.height(), 0.01);
  }
  return result;
}

}  // namespace phylodpp
