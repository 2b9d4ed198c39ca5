#include "core/runs/drawing.hpp"

#include "core/base/error.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/sampling/baselines.hpp"
#include "core/sampling/exact_sampler.hpp"
#include "core/sampling/matrix_dpp.hpp"
#include "core/sampling/pooled_chain.hpp"
#include "core/sampling/quota_exact.hpp"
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

// Where the rules leave one set, it is every draw, and a chain rests on it.
class OnlySet : public Chain {
 public:
  explicit OnlySet(std::vector<TipIndex> tips) : Chain(0), tips_(std::move(tips)) {}

  void restart(Random& /*random*/) override {}
  ChainStep advance(std::int64_t /*steps*/, Random& /*random*/) override { return {}; }
  std::vector<TipIndex> members() const override { return tips_; }

 private:
  std::vector<TipIndex> tips_;
};

WeightedDeterminant weightsOf(const Plan& plan) {
  if (!drawsFromMatrix(plan)) return WeightedDeterminant(networkOf(plan));
  return {tipKernel(plan.tree, plan.kernel), plan.candidates, plan.k};
}

std::unique_ptr<SwapState> swapStateOf(const Plan& plan) {
  return std::make_unique<SwapState>(weightsOf(plan), plan.candidates, plan.quotas, plan.k);
}

// What the samplers under quotas share. The tilt is found when one of them first needs it.
class UnderQuotas {
 public:
  explicit UnderQuotas(const Plan& plan)
      : plan_(plan), open_(plan.tree, plan.candidates, plan.quotas, plan.k) {}

  std::unique_ptr<Sampler> exactSampler() {
    if (open_.places() == 0) return std::make_unique<OnlySet>(open_.candidates().kept());
    if (plan_.strength == 0) return std::make_unique<QuotaUniformSampler>(open_);
    if (canList(open_, drawsFromMatrix(plan_)))
      return listingSampler(open_, weightsOf(plan_), plan_.strength);
    if (plan_.strength != 1 || drawsFromMatrix(plan_)) return nullptr;
    return rejectionSampler(open_, tilt());
  }

  std::unique_ptr<Chain> chain() && {
    if (open_.places() == 0) return std::make_unique<OnlySet>(open_.candidates().kept());
    GroupTilt guide = std::move(tilt());
    if (plan_.strength == 1 && !drawsFromMatrix(plan_) && PooledChain::pays(open_))
      return std::make_unique<PooledChain>(std::move(open_), std::move(guide), plan_.steps);
    RawVector<double> proposals = proposalWeights(open_, std::move(guide.chances), plan_.strength);
    WeightedDeterminant weights =
        drawsFromMatrix(plan_) ? weightsOf(plan_) : WeightedDeterminant(std::move(guide.network));
    return std::make_unique<QuotaChain>(std::move(open_), std::move(weights),
                                        std::move(guide.logZs), std::move(proposals),
                                        plan_.strength, plan_.steps);
  }

 private:
  // Any tilt gives the right law, so a matrix kernel borrows that of a tree kernel.
  GroupTilt& tilt() {
    if (tilt_) return *tilt_;
    return tilt_.emplace(drawsFromMatrix(plan_)
                             ? Network(plan_.tree, KernelKind::ancestors, plan_.candidates)
                             : networkOf(plan_),
                         open_);
  }

  const Plan& plan_;
  OpenGroups open_;
  std::optional<GroupTilt> tilt_;
};

struct Choice {
  std::unique_ptr<Sampler> sampler;
  bool isChain = false;
};

Choice chooseUnderQuotas(const Plan& plan) {
  UnderQuotas law(plan);
  if (auto exact = law.exactSampler()) return {std::move(exact)};
  if (plan.method == Method::exact) {
    throw InputError(Fault("no-exact-draw"),
                     "An exact draw within these limits per group would take too long. Choose the "
                     "method chain, which follows the same law.");
  }
  return {std::move(law).chain(), true};
}

Choice choose(const Plan& plan) {
  if (plan.method == Method::maxDet && !plan.isForced())
    return {std::make_unique<MaxDet>(swapStateOf(plan), maxDetPool(plan))};
  if (plan.askedSteps) return {makeChain(plan), true};
  if (plan.quotas.active()) return chooseUnderQuotas(plan);
  if (plan.method == Method::chain) return {makeChain(plan), true};
  if (plan.method == Method::proportional)
    return {std::make_unique<ProportionalSampler>(plan.tree, plan.candidates, plan.k)};
  if (plan.method == Method::uniform)
    return {std::make_unique<UniformSampler>(plan.candidates, plan.k)};
  return {makeExactSampler(plan)};
}

}  // namespace

bool drawsFromMatrix(const Plan& plan) {
  return plan.method != Method::spread && needsMatrix(plan.kernel);
}

Network networkOf(const Plan& plan) {
  if (plan.method == Method::spread) return spreadNetwork(plan.tree, plan.candidates, plan.k);
  return {plan.tree, plan.kernel, plan.candidates};
}

std::unique_ptr<Chain> makeChain(const Plan& plan) {
  if (plan.isForced()) return std::make_unique<OnlySet>(plan.forcedTips());
  if (plan.quotas.active()) return UnderQuotas(plan).chain();
  return std::make_unique<PaperChain>(swapStateOf(plan), plan.strength, plan.steps);
}

std::unique_ptr<Sampler> makeExactSampler(const Plan& plan) {
  if (plan.isForced()) return std::make_unique<OnlySet>(plan.forcedTips());
  if (plan.quotas.active()) return UnderQuotas(plan).exactSampler();
  if (plan.strength != 1) return nullptr;
  if (drawsFromMatrix(plan))
    return std::make_unique<MatrixDpp>(*tipKernel(plan.tree, plan.kernel), plan.candidates, plan.k);
  return std::make_unique<ExactSampler>(networkOf(plan), plan.candidates, plan.k);
}

Drawn drawAll(const Plan& plan, const Progress& progress) {
  const auto [sampler, isChain] = choose(plan);
  Drawn result;
  if (isChain) result.steps = static_cast<double>(plan.steps);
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
