#include "core/runs/drawing.hpp"

#include "core/kernels/tip_kernel.hpp"
#include "core/sampling/baselines.hpp"
#include "core/sampling/exact_sampler.hpp"
#include "core/sampling/matrix_dpp.hpp"
#include "core/sampling/spread.hpp"
#include "core/selection/max_det.hpp"

namespace phylodpp {
namespace {

// Where only its place favours a tip, the likeliest set comes from the tips that add most to PD.
std::vector<TipIndex> maxDetPool(const Plan& plan) {
  const Candidates& candidates = plan.candidates;
  const std::int64_t enough = 20'000 + 20 * std::int64_t{plan.k};
  if (candidates.eligibleCount() <= enough || candidates.hasWeights() || plan.quotas.active() ||
      plan.kernel == KernelKind::normalized || needsMatrix(plan.kernel)) {
    return candidates.freeTips();
  }
  std::vector<TipIndex> pool =
      maxPd(plan.tree, plan.pdKind(), candidates, candidates.kept(), enough);
  std::erase_if(pool, [&](TipIndex tip) { return candidates.isKept(tip); });
  return pool;
}

class OnlySet : public Sampler {
 public:
  explicit OnlySet(std::vector<TipIndex> tips) : tips_(std::move(tips)) {}
  std::vector<TipIndex> draw(Random& /*random*/, const Progress& /*progress*/) override {
    return tips_;
  }

 private:
  std::vector<TipIndex> tips_;
};

}  // namespace

bool drawsFromMatrix(const Plan& plan) {
  return plan.method != Method::spread && needsMatrix(plan.kernel);
}

Network networkOf(const Plan& plan) {
  if (plan.method == Method::spread) return spreadNetwork(plan.tree, plan.candidates, plan.k);
  return {plan.tree, plan.kernel, plan.candidates};
}

std::unique_ptr<SwapState> Plan::makeSwapState() const {
  if (drawsFromMatrix(*this))
    return std::make_unique<SwapState>(tipKernel(tree, kernel), candidates, quotas, k);
  return std::make_unique<SwapState>(networkOf(*this), candidates, quotas, k);
}

std::unique_ptr<Chain> Plan::makeChain() const {
  return std::make_unique<Chain>(makeSwapState(), strength, quotas.active(), steps);
}

std::unique_ptr<Sampler> Plan::makeExactSampler() const {
  if (isForced()) return std::make_unique<OnlySet>(forcedTips());
  if (quotas.active() || strength != 1) return nullptr;
  if (drawsFromMatrix(*this))
    return std::make_unique<MatrixDpp>(*tipKernel(tree, kernel), candidates, k);
  return std::make_unique<ExactSampler>(networkOf(*this), candidates, k);
}

std::unique_ptr<Sampler> Plan::makeSampler() const {
  const bool isPlainSpread = method == Method::spread && !quotas.active() && !askedSteps;
  if (method == Method::exact || isPlainSpread || isForced()) return makeExactSampler();
  if (method == Method::maxDet) return std::make_unique<MaxDet>(makeSwapState(), maxDetPool(*this));
  if (method == Method::proportional)
    return std::make_unique<ProportionalSampler>(tree, candidates, k);
  if (method == Method::uniform && !quotas.active())
    return std::make_unique<UniformSampler>(candidates, k);
  return makeChain();
}

Drawn drawAll(const Plan& plan, const Progress& progress) {
  Drawn result;
  if (plan.method == Method::chain) result.steps = static_cast<double>(plan.steps);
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
  return result;
}

}  // namespace phylodpp
