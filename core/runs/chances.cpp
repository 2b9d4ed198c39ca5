#include "core/runs/chances.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/error.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/runs/drawing.hpp"
#include "core/sampling/matrix_dpp.hpp"
#include "core/sampling/probabilities.hpp"

namespace phylodpp {
namespace {

void requireDpp(const Plan& plan) {
  const bool isDpp =
      plan.method == Method::spread || plan.method == Method::exact || plan.method == Method::chain;
  if (isDpp && plan.strength == 1 && !plan.quotas.active() && plan.ranks.empty()) return;
  throw InputError(Fault("no-exact-probabilities"),
                   "Exact probabilities are known only for the methods spread, exact and chain, "
                   "at strength 1, without limits per group or a preference.");
}

}  // namespace

std::vector<double> tipChances(const Plan& plan, const Progress& progress) {
  requireDpp(plan);
  if (plan.isForced()) {
    std::vector<double> chances(plan.tree.tipCount());
    for (const TipIndex tip : plan.forcedTips()) chances[tip] = 1;
    return chances;
  }
  if (drawsFromMatrix(plan)) {
    return MatrixDpp(*tipKernel(plan.tree, plan.kernel), plan.candidates, plan.k)
        .inclusionProbabilities();
  }
  return inclusionProbabilities(networkOf(plan), plan.candidates, plan.k, progress);
}

double logSetChance(const Plan& plan, std::span<const TipIndex> tips) {
  requireDpp(plan);
  const Candidates& candidates = plan.candidates;
  const auto free =
      std::ranges::count_if(tips, [&](TipIndex tip) { return candidates.isFree(tip); });
  const auto kept =
      std::ranges::count_if(tips, [&](TipIndex tip) { return candidates.isKept(tip); });
  if (kept != std::ssize(candidates.kept()) || free + kept != plan.k ||
      std::ssize(tips) != plan.k) {
    return -std::numeric_limits<double>::infinity();
  }
  if (plan.isForced()) return 0;
  if (drawsFromMatrix(plan)) {
    return MatrixDpp(*tipKernel(plan.tree, plan.kernel), candidates, plan.k)
        .logSetProbability(tips);
  }
  return logSetProbability(networkOf(plan), candidates, tips);
}

std::vector<CladeCount> cladeCounts(const Tree& tree, std::span<const double> chances) {
  if (std::ssize(chances) != tree.tipCount())
    throw InputError("Give one probability for each tip.");
  std::vector<double> waiting(tree.height() + 2);
  std::vector<CladeCount> clades;
  for (NodeId node = tree.nodeCount() - 1; node >= rootNode; --node) {
    const std::int32_t depth = tree.depth(node);
    const double expected =
        tree.isTip(node) ? chances[tree.firstTip(node)] : std::exchange(waiting[depth + 1], 0);
    waiting[depth] += expected;
    if (tree.isTip(node) || tree.label(node).empty()) continue;
    clades.push_back({node, std::string(tree.label(node)), tree.tipsUnder(node), expected});
  }
  std::ranges::reverse(clades);
  return clades;
}

}  // namespace phylodpp
