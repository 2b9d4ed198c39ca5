#include "core/runs/plan.hpp"

#include "core/base/names.hpp"
#include "core/base/numbers.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/sampling/baselines.hpp"
#include "core/sampling/exact_sampler.hpp"
#include "core/sampling/matrix_dpp.hpp"
#include "core/selection/max_det.hpp"

namespace phylodpp {
namespace {

constexpr std::array<std::string_view, 8> methodNames{
    "exact", "chain", "proportional", "uniform", "max-det", "max-pd", "medoids", "cover"};

// All the draws of a run are held at once.
constexpr std::int64_t mostPicksInAll = 20'000'000;
constexpr std::int64_t mostDraws = 1'000'000;

void requireMethod(Method method, bool used, std::string_view setting,
                   std::initializer_list<Method> methods) {
  if (!used || std::ranges::find(methods, method) != methods.end()) return;
  std::string names;
  for (const Method* each = methods.begin(); each != methods.end(); ++each) {
    if (each != methods.begin()) names += each + 1 == methods.end() ? " or " : ", ";
    names += nameOf(*each);
  }
  throw InputError("The method ", nameOf(method), " cannot use ", setting, ". Choose ", names, ".");
}

Method methodFor(const Request& request) {
  using enum Method;
  const bool hasStrength = request.strength.value_or(1) != 1;
  const bool hasQuotas = request.groups.setsLimits();
  Method method = hasStrength || hasQuotas || request.steps ? chain : exact;
  if (!request.method.empty()) method = enumNamed<Method>(methodNames, request.method, "method");

  requireMethod(method, hasStrength, "a strength", {chain});
  requireMethod(method, request.steps.has_value(), "a number of steps", {chain});
  requireMethod(method, hasQuotas, "limits per group", {chain, uniform, maxDet, maxPd, medoids});
  requireMethod(method, !request.tips.weights.empty(), "weights", {exact, chain, maxDet, medoids});
  requireMethod(method, request.radius.has_value(), "a radius", {medoids, cover});
  requireMethod(method, request.binary, "the binary cost", {medoids});
  requireMethod(method, request.draws > 1, "several draws, since it has one answer",
                {exact, chain, proportional, uniform, maxDet});
  if ((method == cover || request.binary) && !request.radius) {
    throw InputError(request.binary ? "The binary cost" : "The method cover", " needs a radius.");
  }
  return method;
}

TipIndex sizeFor(const Request& request, Method method, const Candidates& candidates) {
  if (candidates.eligibleCount() == 0)
    throw InputError("No tip is left to pick: all are excluded or have weight 0.");
  if (method == Method::cover) {
    if (request.k)
      throw InputError("The method cover finds its own k. Leave k out, or choose medoids.");
    return 0;
  }
  if (!request.k) throw InputError("Give k, the number of tips to pick.");
  const std::int64_t k = wholeNumber(*request.k, "k", 1);
  const std::string tips = counted(candidates.tipCount(), "tip");
  if (k > candidates.tipCount())
    throw InputError("k is ", k, ", but the tree has only ", tips, ".");
  if (k > candidates.eligibleCount()) {
    throw InputError("k is ", k, ", but only ", candidates.eligibleCount(), " of the ", tips,
                     " can be picked: the rest are excluded or have weight 0.");
  }
  if (k < std::ssize(candidates.kept())) {
    throw InputError("k is ", k, ", but ", candidates.kept().size(),
                     " tips are kept, and they count within k.");
  }
  return static_cast<TipIndex>(k);
}

double notNegative(double value, std::string_view what) {
  if (!(value >= 0 && std::isfinite(value)))
    throw InputError(what, " must be 0 or more, not ", value, ".");
  return value;
}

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

std::string_view nameOf(Method method) { return methodNames[static_cast<std::size_t>(method)]; }

Plan::Plan(const Tree& tree, const Request& request)
    : tree(tree),
      method(methodFor(request)),
      kernel(kernelNamed(request.kernel, tree)),
      candidates(tree, request.tips,
                 method == Method::medoids ? WeightMeans::importance : WeightMeans::chance),
      k(sizeFor(request, method, candidates)),
      quotas(request.groups, candidates, k, notices),
      seed(wholeNumber(request.seed, "The seed", 0)),
      draws(wholeNumber(request.draws, "The number of draws", 1, mostDraws)),
      firstDraw(wholeNumber(request.firstDraw, "The first draw", 0)),
      // Every set that meets the quotas is equally likely under det^0.
      strength(method == Method::uniform
                   ? 0
                   : notNegative(request.strength.value_or(1), "The strength")),
      steps(request.steps ? wholeNumber(*request.steps, "The number of steps", 0)
                          : defaultSteps(candidates.eligibleCount(), k, strength, quotas.active())),
      radius(notNegative(request.radius.value_or(0), "The radius")),
      binary(request.binary) {
  if (draws > 1 && draws * k > mostPicksInAll) {
    throw InputError("One run holds at most ", mostPicksInAll, " picks, and ", draws, " draws of ",
                     k, " tips are more.");
  }
  if ((kernel == KernelKind::lengths || kernel == KernelKind::unrooted) &&
      !tree.hasUsableLengths()) {
    notices.emplace_back("The tree has no usable branch lengths, so every branch counts as 1.");
  }
}

std::vector<TipIndex> Plan::forcedTips() const {
  return k == candidates.eligibleCount() ? candidates.eligibleTips() : candidates.kept();
}

std::unique_ptr<SwapState> Plan::makeSwapState() const {
  return std::make_unique<SwapState>(
      tree, kernel, needsMatrix(kernel) ? tipKernel(tree, kernel) : nullptr, candidates, quotas, k);
}

std::unique_ptr<Chain> Plan::makeChain() const {
  return std::make_unique<Chain>(makeSwapState(), strength, quotas.active(), steps);
}

std::unique_ptr<Sampler> Plan::makeExactSampler() const {
  if (isForced()) return std::make_unique<OnlySet>(forcedTips());
  if (needsMatrix(kernel))
    return std::make_unique<MatrixDpp>(*tipKernel(tree, kernel), candidates, k);
  return std::make_unique<ExactSampler>(tree, kernel, candidates, k);
}

std::unique_ptr<Sampler> Plan::makeSampler() const {
  if (method == Method::exact || isForced()) return makeExactSampler();
  if (method == Method::maxDet) return std::make_unique<MaxDet>(makeSwapState(), maxDetPool(*this));
  if (method == Method::proportional)
    return std::make_unique<ProportionalSampler>(tree, candidates, k);
  if (method == Method::uniform && !quotas.active())
    return std::make_unique<UniformSampler>(candidates, k);
  return makeChain();
}

}  // namespace phylodpp
