#include "core/runs/marks.hpp"

#include "core/base/error.hpp"
#include "core/runs/drawing.hpp"
#include "core/runs/optimiser.hpp"
#include "core/selection/scores.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

using Sets = std::vector<std::vector<TipIndex>>;

void dropConservation(Request& request) {
  request.risks.clear();
  request.cost.clear();
  request.budget.reset();
}

}  // namespace

Request problemFor(const Tree& asRead, Request request, Method method) {
  // A radius has a say in the lengths, so they are settled before it goes.
  request.lengths = lengthsNames[static_cast<std::size_t>(lengthsFor(asRead, request))];
  request.method = nameOf(method);
  request.radius = request.balance = request.steps = request.strength = std::nullopt;
  request.binary = false;
  request.draws = 1;
  request.firstDraw = 0;
  request.ranks.clear();
  if (method != Method::maxPd) dropConservation(request);
  if (method == Method::maxPd || method == Method::uniform) {
    request.weight.clear();
    request.missingWeight.reset();
    request.tips.weights.clear();
  }
  return request;
}

std::vector<ScorePair> scorePairs(const Tree& asRead, const Request& request, const Sets& sets) {
  const Tree tree = measured(asRead, lengthsFor(asRead, request));
  const bool isUnrooted = kernelNamed(request.kernel, asRead) == KernelKind::unrooted;
  const DistanceSums distances(tree, Candidates(tree, request.tips, WeightMeans::importance), true);
  std::vector<ScorePair> pairs;
  for (const std::vector<TipIndex>& set : sets) {
    if (set.empty()) throw InputError("The set has no tips.");
    const Span span = spanOf(tree, tipSet(tree, set));
    const Diversity diversity = diversityOf(tree, span);
    pairs.push_back({isUnrooted ? diversity.pd : diversity.rootedPd, distances.mean(span)});
  }
  return pairs;
}

std::vector<ScorePair> uniformScores(const Tree& asRead, const Request& request, int draws) {
  Request problem = problemFor(asRead, request, Method::uniform);
  problem.draws = draws;
  const Plan plan(asRead, problem);
  const std::vector<TipIndex> tips = drawAll(plan, ignoreProgress).tips;
  Sets sets;
  for (auto first = tips.begin(); first != tips.end(); first += plan.k) {
    sets.emplace_back(first, first + plan.k);
  }
  return scorePairs(asRead, request, sets);
}

Optimality bestMark(const Tree& asRead, const Request& request, Method method,
                    const Progress& progress) {
  Request problem = problemFor(asRead, request, method);
  dropConservation(problem);
  const Plan plan(asRead, problem);
  const Optimality best = makeOptimiser(plan, progress)->solve(progress).optimality;
  if (method == Method::maxPd) return best;
  const double weight = TipCost(plan.tree, plan.candidates, 0, false).totalWeight();
  return weight > 0 ? Optimality{best.objective / weight, best.bound / weight} : best;
}

std::vector<ScorePair> frontier(const Tree& asRead, const Request& request,
                                std::span<const double> balances, const Progress& progress) {
  const Plan plan(asRead, problemFor(asRead, request, Method::balanced));
  const Trade trade = tradeOf(plan, ignoreProgress);
  Sets sets;
  for (const double balance : balances) {
    sets.push_back(makeBalanced(plan, trade, balance)->solve(ignoreProgress).tips);
    progress(static_cast<double>(sets.size()) / static_cast<double>(balances.size()));
  }
  return scorePairs(asRead, request, sets);
}

}  // namespace phylodpp
