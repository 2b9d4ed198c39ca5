#include "core/runs/plan.hpp"

#include "core/base/names.hpp"
#include "core/conservation/distinctiveness.hpp"

namespace phylodpp {
namespace {

// All the draws of a run are held at once.
constexpr std::int64_t mostPicksInAll = 20'000'000;

Method checkedMethod(const Request& request) {
  checkValues(request);
  const bool hasLimits = request.groups.setsLimits();
  const Method method = methodFor(request, hasLimits);
  checkMethodTakes(method, request);
  if (hasLimits) checkMethodTakes(method, optionCalled("quotas"));
  if (!request.tips.weights.empty()) checkMethodTakes(method, optionCalled("weight"));
  if (method == Method::cover && !request.radius && !request.identity) {
    throw InputError(Fault("option-needs", {{"option", "method"}, {"needs", "radius"}}),
                     "The method cover needs a radius.");
  }
  const auto refuseBoth = [](bool both, const char* option, const char* other) {
    if (!both) return;
    throw InputError(Fault("options-conflict", {{"option", option}, {"other", other}}), "Give ",
                     optionCalled(option).noun, " or ", optionCalled(other).noun, ", not both.");
  };
  refuseBoth(request.radius && request.identity, "radius", "identity");
  refuseBoth(request.identity && request.draws > 1, "identity", "draws");
  refuseBoth(request.k && request.extra, "k", "extra");
  refuseBoth(request.budget && request.k, "budget", "k");
  refuseBoth(request.budget && request.extra, "budget", "extra");
  refuseBoth(request.budget && hasLimits, "budget", "quotas");
  refuseBoth(request.budget && request.draws > 1, "budget", "draws");
  return method;
}

std::int64_t askedSize(const Request& request, const Candidates& candidates) {
  if (request.k) return static_cast<std::int64_t>(*request.k);
  if (request.extra)
    return std::ssize(candidates.kept()) + static_cast<std::int64_t>(*request.extra);
  if (const std::optional<TipIndex> implied = impliedSize(request.groups, candidates))
    return *implied;
  if (request.focal) return std::ssize(candidates.kept());
  throw InputError(Fault("k-missing"), "Give k, the number of tips to pick.");
}

TipIndex sizeFor(const Request& request, Method method, const Candidates& candidates) {
  const TipIndex eligible = candidates.eligibleCount();
  const std::string_view others = request.tips.filtered.empty()
                                      ? "excluded or have weight 0."
                                      : "filtered out, excluded or have weight 0.";
  if (eligible == 0)
    throw InputError(Fault("no-tips-left"), "No tip is left to pick: all are ", others);
  if (method == Method::cover || request.budget) return 0;
  const std::int64_t k = askedSize(request, candidates);
  const std::string tips = counted(candidates.tipCount(), "tip");
  const Fault tooLarge("k-too-large", {{"k", k}, {"most", eligible}});
  if (k > candidates.tipCount())
    throw InputError(tooLarge, "k is ", k, ", but the tree has only ", tips, ".");
  if (k > eligible) {
    throw InputError(tooLarge, "k is ", k, ", but only ", eligible, " of the ", tips,
                     " can be picked: the rest are ", others);
  }
  const std::int64_t kept = std::ssize(candidates.kept());
  const Fault tooSmall("k-too-small", {{"k", k}, {"least", std::max<std::int64_t>(kept, 1)}});
  if (k == 0) throw InputError(tooSmall, "There is nothing to pick: k comes to 0.");
  if (k < kept)
    throw InputError(tooSmall, "k is ", k, ", but ", kept,
                     " tips are kept, and they count within k.");
  return static_cast<TipIndex>(k);
}

void checkCosts(const Plan& plan) {
  for (const TipIndex tip : plan.candidates.eligibleTips()) {
    const double cost = plan.costs[tip];
    if (cost >= 0) continue;
    const std::string_view name = plan.tree.tipName(tip);
    const Fault fault("bad-cost", {{"tip", name}});
    if (std::isnan(cost))
      throw InputError(fault, inQuotes(name), " has no cost. Give it one, or exclude it.");
    throw InputError(fault, "The cost of ", inQuotes(name), " is ", cost, ". A cost is 0 or more.");
  }
}

Tree lossTreeFor(const Plan& plan, std::span<const double> risks) {
  std::vector<bool> takesPart(plan.tree.tipCount());
  for (TipIndex tip = 0; tip < plan.tree.tipCount(); ++tip)
    takesPart[tip] = plan.candidates.isCounted(tip);
  Tree losses = expectedLossTree(plan.tree, risks, takesPart);
  if (!losses.hasUsableLengths())
    throw InputError(Fault("no-risk"), "With these risks, no branch of the tree can be lost.");
  return losses;
}

WeightMeans meaningOfWeights(Method method) {
  return optimises(method) ? WeightMeans::importance : WeightMeans::chance;
}

}  // namespace

Lengths lengthsFor(const Tree& tree, const Settings& settings) {
  if (!settings.lengths.empty())
    return lengthsUsed(tree, enumNamed<Lengths>(lengthsNames, settings.lengths, "kind of lengths"));
  // A distance that the user gave is in the file's unit, or counts branches.
  const bool givesDistance = settings.radius || settings.contextWithin;
  return givesDistance ? lengthsUsed(tree, Lengths::given) : defaultLengths(tree);
}

Plan::Plan(const Tree& asRead, const Request& request)
    : method(checkedMethod(request)),
      lengths(lengthsFor(asRead, request)),
      tree(measured(asRead, lengths)),
      kernel(kernelNamed(request.kernel, asRead)),
      candidates(tree, request.tips, meaningOfWeights(method)),
      k(sizeFor(request, method, candidates)),
      quotas(request.groups, candidates, k),
      seed(static_cast<std::uint64_t>(request.seed)),
      draws(static_cast<std::int64_t>(request.draws)),
      firstDraw(static_cast<std::int64_t>(request.firstDraw)),
      // Every set that meets the quotas is equally likely under det^0.
      strength(method == Method::uniform ? 0 : valueOf(request, "strength")),
      askedSteps(request.steps),
      steps(askedSteps.value_or(
          defaultSteps(candidates.eligibleCount(), k, strength, quotas.active()))),
      radius(valueOf(request, "radius")),
      binary(request.binary),
      balance(valueOf(request, "balance")),
      budget(request.budget),
      costs(request.costs),
      ranks(request.ranks) {
  if (draws > 1 && draws * k > mostPicksInAll) {
    throw InputError(Fault("too-many-picks", {{"most", mostPicksInAll}}), "One run holds at most ",
                     mostPicksInAll, " picks, and ", draws, " draws of ", k, " tips are more.");
  }
  if (budget) {
    ensure(std::ssize(costs) == tree.tipCount(), "a budget comes with a cost for each tip");
    checkCosts(*this);
  }
  if (!request.risks.empty()) lossTree = lossTreeFor(*this, request.risks);
}

std::vector<TipIndex> Plan::forcedTips() const {
  return k == candidates.eligibleCount() ? candidates.eligibleTips() : candidates.kept();
}

}  // namespace phylodpp
